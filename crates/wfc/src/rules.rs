//! Every way to join two parts of a table, generated once.

use crate::{Error, Face, Faces};

/// One open face of one part, named as when the part faces north.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Socket {
    /// An index into the table of parts.
    pub part: usize,
    pub face: Face,
}

/// A part, turned.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Piece {
    /// An index into the table of parts.
    pub part: usize,
    pub facing: Face,
}

/// What may grow on an open face of a part that is already placed.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Rule {
    pub base: Socket,
    /// The connecting part and the face by which it connects, or `None` for void.
    pub joins: Option<Socket>,
}

/// The rules of a table of parts, laid out as a grid: a row for each open face of each part, a
/// column for each open face that can connect to it, and a last column for void.
///
/// Rules are stored for parts that face north. A turned part shifts the index of its faces.
#[derive(Clone, Debug)]
pub struct Rules {
    parts: Vec<Faces>,
    root: usize,
    rows: Vec<Socket>,
    columns: Vec<Socket>,
    row_of: Vec<[Option<usize>; 4]>,
    column_of: Vec<[Option<usize>; 4]>,
}

impl Rules {
    /// Generates the rules. A shape starts from part `root`, which appears nowhere else in it.
    pub fn new(parts: &[Faces], root: usize) -> Result<Rules, Error> {
        if root >= parts.len() {
            return Err(Error::NoSuchRoot { root, parts: parts.len() });
        }
        let rows: Vec<Socket> = (parts.iter().enumerate())
            .flat_map(|(part, faces)| faces.open().map(move |face| Socket { part, face }))
            .collect();
        let columns: Vec<Socket> = rows.iter().copied().filter(|row| row.part != root).collect();
        let positions = |sockets: &[Socket]| {
            let mut positions = vec![[None; 4]; parts.len()];
            for (position, socket) in sockets.iter().enumerate() {
                positions[socket.part][socket.face.index()] = Some(position);
            }
            positions
        };
        Ok(Rules {
            parts: parts.to_vec(),
            root,
            row_of: positions(&rows),
            column_of: positions(&columns),
            rows,
            columns,
        })
    }

    pub fn parts(&self) -> &[Faces] {
        &self.parts
    }

    pub fn root(&self) -> usize {
        self.root
    }

    /// How many rules there are, and so how many weights a collapse needs.
    pub fn count(&self) -> usize {
        self.rows.len() * self.width()
    }

    /// The length of a row of the grid, void included.
    pub fn width(&self) -> usize {
        self.columns.len() + 1
    }

    /// The rules, row by row. This is the order of their weights.
    pub fn iter(&self) -> impl Iterator<Item = Rule> {
        self.rows.iter().flat_map(|&base| {
            let joined = self.columns.iter().copied().map(Some).chain([None]);
            joined.map(move |joins| Rule { base, joins })
        })
    }

    /// Where a rule's weight is, if there is such a rule.
    pub fn index(&self, rule: Rule) -> Option<usize> {
        let row = self.row_of.get(rule.base.part)?[rule.base.face.index()]?;
        let column = match rule.joins {
            Some(socket) => self.column_of.get(socket.part)?[socket.face.index()]?,
            None => self.columns.len(),
        };
        Some(row * self.width() + column)
    }

    /// Which sides of `base` (the rows) can be joined to which sides of `other` (the columns).
    pub fn matrix(&self, base: Piece, other: Piece) -> [[bool; 4]; 4] {
        Face::ALL.map(|row| {
            Face::ALL.map(|column| {
                let rule = Rule { base: base.socket(row), joins: Some(other.socket(column)) };
                self.index(rule).is_some()
            })
        })
    }

    pub(crate) fn is_open(&self, piece: Piece, side: Face) -> bool {
        self.parts[piece.part].is_open(side.unturned(piece.facing))
    }
}

impl Piece {
    /// The part's own face that points to `side`.
    pub const fn socket(self, side: Face) -> Socket {
        Socket { part: self.part, face: side.unturned(self.facing) }
    }
}
