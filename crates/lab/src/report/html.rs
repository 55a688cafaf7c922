//! Markup. Text becomes markup only through [`text`], so nothing that a user wrote can.
//! That rule is all that `maud` would add, and it takes thirty lines here.

use std::{fmt, io};

use base64::{Engine, engine::general_purpose::STANDARD};
use tidepool_art::{Picture, Rgba};

/// Well-formed markup.
#[derive(Clone, Debug, Default)]
pub(super) struct Html(String);

/// What may fill a gap in [`html!`]: markup and numbers, but never a string.
pub(super) trait Markup: fmt::Display {}

impl Markup for Html {}
impl Markup for f64 {}
impl<T: Markup> Markup for &T {}

/// Like `format!` with positional arguments, which must be [`Markup`].
macro_rules! html {
    ($template:literal $(, $part:expr)* $(,)?) => {
        $crate::report::html::Html::trusted(format!(concat!($template) $(, &$part as &dyn $crate::report::html::Markup)*))
    };
}
pub(super) use html;

impl Html {
    /// For [`html!`] alone.
    pub(super) fn trusted(markup: String) -> Self {
        Self(markup)
    }
}

impl fmt::Display for Html {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0)
    }
}

impl FromIterator<Html> for Html {
    fn from_iter<I: IntoIterator<Item = Html>>(parts: I) -> Self {
        Self(parts.into_iter().map(|part| part.0).collect())
    }
}

pub(super) fn text(plain: impl fmt::Display) -> Html {
    let escapes = [('&', "&amp;"), ('<', "&lt;"), ('>', "&gt;"), ('"', "&quot;"), ('\'', "&#39;")];
    Html(escapes.into_iter().fold(plain.to_string(), |text, (special, escape)| text.replace(special, escape)))
}

pub(super) fn colour([red, green, blue, opacity]: Rgba) -> Html {
    let opacity = if opacity < u8::MAX { format!("{opacity:02x}") } else { String::new() };
    Html(format!("#{red:02x}{green:02x}{blue:02x}{opacity}"))
}

pub(super) fn page(title: &str, body: Html) -> String {
    let page = html!(
        "<!doctype html>\n<html lang=\"en\"><head><meta charset=\"utf-8\">\
         <meta name=\"viewport\" content=\"width=device-width, initial-scale=1\">\
         <meta http-equiv=\"Content-Security-Policy\" content=\"default-src 'none'; img-src data:; style-src 'unsafe-inline'\">\
         <title>{0}</title><style>{1}</style></head>\n<body><h1>{0}</h1>{2}</body></html>\n",
        text(title),
        Html(include_str!("style.css").into()),
        body
    );
    page.0
}

pub(super) fn section(title: &str, explanation: &str, body: Html) -> Html {
    html!("\n<h2>{}</h2><p>{}</p>{}", text(title), text(explanation), body)
}

pub(super) fn warnings(notes: impl IntoIterator<Item = String>) -> Html {
    notes.into_iter().map(|note| html!("<p class=\"warning\">Note: {}.</p>", text(note))).collect()
}

pub(super) fn grid(figures: impl IntoIterator<Item = Html>) -> Html {
    html!("<div class=\"grid\">{}</div>", figures.into_iter().collect::<Html>())
}

pub(super) fn figure(title: &str, subtitle: &str, body: Html) -> Html {
    html!(
        "\n<figure><figcaption>{}<small>{}</small></figcaption>{}</figure>",
        text(title),
        text(subtitle),
        body
    )
}

/// A figure that takes a whole row of its grid.
pub(super) fn wide_figure(body: Html) -> Html {
    html!("\n<figure class=\"wide\">{}</figure>", body)
}

pub(super) fn image(picture: &Picture, description: &str) -> io::Result<Html> {
    let mut png = Vec::new();
    picture.write_png(&mut png)?;
    Ok(html!(
        "<img alt=\"{}\" src=\"data:image/png;base64,{}\">",
        text(description),
        Html(STANDARD.encode(png))
    ))
}

pub(super) fn legend<'a>(keys: impl IntoIterator<Item = (&'a str, Rgba)>) -> Html {
    let key = |(label, rgba): (&str, Rgba)| {
        html!("<span style=\"color:{}\">■ {}</span>", colour(rgba), text(label))
    };
    html!("<div class=\"legend\">{}</div>", keys.into_iter().map(key).collect::<Html>())
}

/// `heads` may be empty.
pub(super) fn table(heads: &[&str], rows: impl IntoIterator<Item = Vec<String>>) -> Html {
    let heads: Html = heads.iter().map(|head| html!("<th>{}</th>", text(head))).collect();
    let row = |cells: Vec<String>| {
        html!("<tr>{}</tr>", cells.iter().map(|cell| html!("<td>{}</td>", text(cell))).collect::<Html>())
    };
    html!("<table><tr>{}</tr>{}</table>", heads, rows.into_iter().map(row).collect::<Html>())
}

pub(super) fn folded(title: &str, body: Html) -> Html {
    html!("<details><summary>{}</summary>{}</details>", text(title), body)
}

pub(super) fn settings(explanation: &str, json: &str) -> Html {
    folded("All settings", html!("<p>{}</p><pre>{}</pre>", text(explanation), text(json)))
}
