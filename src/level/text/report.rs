//! Mistakes, and how they are shown: the same text in the terminal and on screen.

use std::{ops::Range, path::Path, sync::Arc};

use annotate_snippets::{AnnotationKind, Group, Level, Renderer, Snippet};
use bevy::math::{IVec2, Vec2};

use super::{
    Place, Source,
    tree::Node,
    words::{is_odd, plain, suggestion, thousands},
};

/// Past this many, more messages only bury the first.
const MAX_SHOWN: usize = 50;
/// Columns. Longer lines of a file are cut down to the part that matters.
const WIDTH: usize = 110;
/// Bytes. Finding lines in a larger file takes too long for a refusal that must come at once, so
/// its places are named instead.
pub(super) const LARGE: usize = 300_000;

/// Why a file could not be used. It displays as a compiler would show it: each mistake with its
/// file, line and column, and the place underlined.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{text}")]
pub struct Error {
    text: String,
    /// For mistakes of meaning: their file, and each of them.
    findings: Option<(Arc<Path>, Arc<[Finding]>)>,
}

impl Error {
    fn showing(text: String) -> Self {
        Self { text, findings: None }
    }

    /// The mistakes of meaning that lie in the file at `path`.
    pub(crate) fn findings_in(&self, path: &Path) -> &[Finding] {
        let own = self.findings.as_ref().filter(|(file, _)| **file == *path);
        own.map_or(&[], |(_, findings)| findings)
    }

    pub(crate) fn new(message: impl AsRef<str>) -> Self {
        Self::showing(format!("error: {}", plain(message.as_ref())))
    }

    /// The first mistake and its place, without the folders.
    pub(crate) fn gist(&self) -> String {
        let mut lines = self.text.lines();
        let message = lines.next().unwrap_or_default().trim_start_matches("error: ");
        let place = lines.next().and_then(|line| line.rsplit(['/', '\\', '>']).next());
        format!("{}\n{message}", place.unwrap_or_default().trim())
    }

    pub(crate) fn with_help(self, help: &str) -> Self {
        Self { text: format!("{}\n  = help: {}", self.text, plain(help)), ..self }
    }
}

#[derive(Clone, Copy, Debug)]
pub enum Severity {
    Error,
    Warning,
}

/// All that is wrong with one file, gathered so that it can be reported in one pass.
#[derive(Debug, Default)]
pub struct Findings {
    shown: Vec<Finding>,
    count: usize,
    is_past_a_limit: bool,
}

#[derive(Debug, PartialEq, Eq)]
pub struct Finding {
    pub place: Place,
    pub message: String,
    pub help: Option<String>,
    /// Where on the field its cause lies, if that is not just the thing at `place`.
    pub at: Option<IVec2>,
}

impl Findings {
    pub fn add(&mut self, place: &Place, message: impl Into<String>) {
        self.push(place, message.into(), || None);
    }

    pub fn add_with_help(
        &mut self,
        place: &Place,
        message: impl Into<String>,
        help: impl Into<String>,
    ) {
        self.push(place, message.into(), || Some(help.into()));
    }

    /// Reports a name that means nothing, with the nearest that does.
    pub fn add_unknown<'a>(
        &mut self,
        place: &Place,
        what: &str,
        name: &str,
        known: impl IntoIterator<Item = &'a str>,
    ) {
        self.push(place, format!("there is no {what} named \"{name}\""), || {
            Some(suggestion(name, known, '"'))
        });
    }

    fn push(&mut self, place: &Place, message: String, help: impl FnOnce() -> Option<String>) {
        self.count += 1;
        if self.shown.len() < MAX_SHOWN {
            self.shown.push(Finding { place: place.clone(), message, help: help(), at: None });
        }
    }

    /// Says where the cause of the last one lies.
    pub fn point_out(&mut self, at: Vec2) {
        if let Some(last) = self.shown.get_mut(self.count.saturating_sub(1)) {
            last.at = Some(at.round().as_ivec2());
        }
    }

    /// `what` is the start of the message, as in "9 gates are".
    pub fn add_past_limit(&mut self, place: &Place, what: &str, limit: f64) {
        self.is_past_a_limit = true;
        self.add(place, format!("{what} past the limit of {}", thousands(limit)));
    }

    /// Such a file is refused at once: no slow check is made on it.
    pub fn is_past_a_limit(&self) -> bool {
        self.is_past_a_limit
    }

    pub fn count(&self) -> usize {
        self.count
    }

    /// The report, in the order of the file; none if nothing was found.
    pub fn render(&self, source: &Source, severity: Severity) -> Option<String> {
        self.shown.first()?;
        if self.is_past_a_limit() && source.text.len() > LARGE {
            let name = |finding: &Finding| {
                format!(
                    "error: {}\n --> {}, at {}",
                    abridged(&finding.message),
                    Source::shorten(&source.path),
                    abridged(&finding.place.to_string())
                )
            };
            return Some(self.shown.iter().map(name).collect::<Vec<_>>().join("\n\n"));
        }
        let root = Node::root(&source.text);
        let span = |finding: &Finding| {
            root.as_ref().map_or(0..0, |root| finding.place.span(root, &source.text))
        };
        let mut located: Vec<_> =
            self.shown.iter().map(|finding| (span(finding), finding)).collect();
        located.sort_by_key(|(span, _)| span.start);
        let mut parts: Vec<_> = located
            .into_iter()
            .map(|(span, finding)| {
                source.quote(severity, &[(span, "")], &finding.message, finding.help.as_deref())
            })
            .collect();
        if self.count > self.shown.len() {
            parts.push(format!(
                "... and {} more",
                thousands((self.count - self.shown.len()) as f64)
            ));
        }
        Some(parts.join("\n\n"))
    }

    pub fn into_result(self, source: &Source) -> Result<(), Error> {
        let Some(text) = self.render(source, Severity::Error) else { return Ok(()) };
        Err(Error { text, findings: Some((source.path.as_path().into(), self.shown.into())) })
    }
}

/// Some bytes of a file, and the words to put under them.
type Mark<'a> = (Range<usize>, &'a str);

impl Source {
    pub(super) fn error_at(&self, span: Range<usize>, message: &str, help: Option<&str>) -> Error {
        Error::showing(self.quote(Severity::Error, &[(span, "")], message, help))
    }

    /// A mistake that shows `here`, and whose `cause` lies earlier.
    pub(super) fn error_between(
        &self,
        message: &str,
        here: Mark,
        cause: Mark,
        help: Option<&str>,
    ) -> Error {
        Error::showing(self.quote(Severity::Error, &[here, cause], message, help))
    }

    /// Shows the first line of each mark, underlined. The first mark is the mistake's own place.
    fn quote(
        &self,
        severity: Severity,
        marks: &[Mark],
        message: &str,
        help: Option<&str>,
    ) -> String {
        let lines: Vec<_> = marks.iter().map(|(span, _)| self.line_at(span.start)).collect();
        let mut snippets = Vec::new();
        for (index, ((span, label), (line_start, line))) in marks.iter().zip(&lines).enumerate() {
            let [from, to] = [span.start, span.end.max(span.start)]
                .map(|offset| line.floor_char_boundary(offset - line_start));
            let kind = if index == 0 { AnnotationKind::Primary } else { AnnotationKind::Context };
            let underline = kind.span(from..to).label((!label.is_empty()).then_some(*label));
            // A long line is cut down to one stretch, which cannot show two marks far apart.
            let shares_line =
                *line_start == lines[0].0 && marks[0].0.start.abs_diff(span.start) < WIDTH / 2;
            let snippet = snippets.pop_if(|_| shares_line).unwrap_or_else(|| {
                Snippet::source(line.as_str())
                    .line_start(self.text[..*line_start].matches('\n').count() + 1)
                    .path(Self::shorten(&self.path))
            });
            snippets.push(snippet.annotation(underline));
        }
        let level = match severity {
            Severity::Error => Level::ERROR,
            Severity::Warning => Level::WARNING,
        };
        let group = Group::with_title(level.primary_title(abridged(message)))
            .elements(snippets)
            .elements(help.map(|help| Level::HELP.message(abridged(help))));
        Renderer::plain().term_width(WIDTH).render(&[group])
    }

    /// Where the line that holds `offset` starts, and that line made safe to show.
    fn line_at(&self, offset: usize) -> (usize, String) {
        let before = &self.text[..self.text.floor_char_boundary(offset)];
        let start = before.rfind('\n').map_or(0, |newline| newline + 1);
        let line = self.text[start..].lines().next().unwrap_or_default();
        // Control characters become spaces of the same length, so that a span still fits.
        let safe =
            |c: char| if is_odd(c) && c != '\t' { " ".repeat(c.len_utf8()) } else { c.into() };
        (start, line.chars().map(safe).collect())
    }
}

/// A message that quotes a name is no longer than this, however long the name.
fn abridged(message: &str) -> String {
    let shown = &message[..message.floor_char_boundary(500)];
    plain(shown) + if shown.len() < message.len() { "..." } else { "" }
}
