//! A tree as lines of text, for a reader.

use std::fmt;

use super::{Node, Sense, Tree, Vocabulary, Word};

/// Which side of its condition a node hangs on.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Branch {
    /// The condition holds.
    Yes,
    /// It does not.
    No,
}

/// One node of a tree, as a line of text. Lines come in pre-order, the true branch first.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct TreeLine {
    /// Such as `If Food Ahead` or `Eat`.
    pub label: &'static str,
    /// Otherwise it is an action.
    pub is_condition: bool,
    /// The branches taken from the root to get here.
    pub path: Vec<Branch>,
    /// The organism passed through this node in the last cycle.
    #[doc(hidden)]
    pub used: bool,
    /// No answer above it rules out the way here.
    pub reachable: bool,
}

impl TreeLine {
    pub(crate) fn on_one_line(lines: &[Self]) -> String {
        let mut text = String::new();
        for (at, line) in lines.iter().enumerate() {
            let next_depth = lines.get(at + 1).map(|next| next.path.len());
            text += line.label;
            if line.is_condition {
                text += " (";
            } else {
                text += &")".repeat(line.path.len() - next_depth.unwrap_or(0));
                text += if next_depth.is_some() { " / " } else { "" };
            }
        }
        text
    }
}

/// With the branches that lead to it, and `◀◀` if it was used.
impl fmt::Display for TreeLine {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for (depth, branch) in self.path.iter().enumerate() {
            f.write_str(match (branch, depth + 1 == self.path.len()) {
                (Branch::Yes, true) => "├─",
                (Branch::No, true) => "└─",
                (Branch::Yes, false) => "│ ",
                (Branch::No, false) => "  ",
            })?;
        }
        write!(f, "{}{}", self.label, if self.used { " ◀◀" } else { "" })
    }
}

impl<A: Vocabulary> Tree<A> {
    /// As [`TreeLine::on_one_line`] gives it.
    pub(crate) fn line(&self) -> String {
        let mut text = String::with_capacity(24 * self.0.len());
        self.write_from(0, &mut text);
        text
    }

    fn write_from(&self, at: usize, text: &mut String) {
        match self.0[at] {
            Node::Do(action) => *text += action.label(),
            Node::If(condition, otherwise) => {
                text.extend([condition.label(), " ("]);
                self.write_from(at + 1, text);
                *text += " / ";
                self.write_from(otherwise.into(), text);
                *text += ")";
            }
        }
    }

    /// The whole tree, with the way to the node `leaf` marked as used.
    pub(crate) fn outline(&self, leaf: Option<u16>) -> Vec<TreeLine> {
        let mut way: Vec<(Sense, Branch)> = Vec::new();
        let lines = self.0.iter().enumerate().map(|(at, node)| {
            let used = leaf.is_some_and(|leaf| (at..self.end_of(at)).contains(&leaf.into()));
            let possible = |(depth, &(asked, answer)): (usize, &(Sense, Branch))| {
                A::foregone(asked, &way[..depth]).is_none_or(|only| only == answer)
            };
            let reachable = way.iter().enumerate().all(possible);
            let path = way.iter().map(|&(_, answer)| answer).collect();
            match *node {
                Node::If(condition, _) => {
                    way.push((condition, Branch::Yes));
                    TreeLine { label: condition.label(), is_condition: true, path, used, reachable }
                }
                Node::Do(action) => {
                    while way.pop_if(|(_, answer)| *answer == Branch::No).is_some() {}
                    way.last_mut().into_iter().for_each(|(_, answer)| *answer = Branch::No);
                    TreeLine { label: action.label(), is_condition: false, path, used, reachable }
                }
            }
        });
        lines.collect()
    }
}
