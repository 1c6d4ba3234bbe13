//! Collects mistakes and renders them as text, which is the same in the terminal and on screen.

use std::{ops::Range, path::Path, sync::Arc};

use annotate_snippets::{AnnotationKind, Group, Level, Renderer, Snippet};
use bevy::math::{IVec2, Vec2};

use super::{
    Place, Source,
    tree::Node,
    words::{format_thousands, is_unsafe_to_show, sanitise, suggestion},
};

/// The maximum number of mistakes to show. More would only bury the first ones.
const MAX_SHOWN: usize = 50;
/// The width of a report, in columns. Longer lines of a file are cut down to the part that matters.
const REPORT_WIDTH: usize = 110;
/// The size in bytes above which a file that exceeds a limit is reported by field path instead of
/// by line. Finding lines would delay a refusal that must be immediate.
pub(super) const LARGE_FILE_BYTES: usize = 300_000;

/// Why a file could not be used. It displays as a compiler would show it: each mistake with its
/// file, line and column, and the place underlined.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{text}")]
pub struct Error {
    /// The whole report, ready to be shown.
    text: String,
    /// For a file that parsed but failed its checks: its path, and each mistake.
    findings: Option<(Arc<Path>, Arc<[Finding]>)>,
}

impl Error {
    /// Wraps a report that is already rendered.
    fn from_report(text: String) -> Self {
        Self { text, findings: None }
    }

    /// Returns the failed checks that are in the file at `path`. Syntax errors are not included.
    pub(crate) fn findings_in(&self, path: &Path) -> &[Finding] {
        let in_file = self.findings.as_ref().filter(|(file, _)| **file == *path);
        in_file.map_or(&[], |(_, findings)| findings)
    }

    /// Returns an error that has no place in a file.
    pub(crate) fn new(message: impl AsRef<str>) -> Self {
        Self::from_report(format!("error: {}", sanitise(message.as_ref())))
    }

    /// Returns a two-line summary: the file name and position of the first mistake, then its
    /// message.
    pub(crate) fn summary(&self) -> String {
        let mut lines = self.text.lines();
        let message = lines.next().unwrap_or_default().trim_start_matches("error: ");
        let place = lines.next().and_then(|line| line.rsplit(['/', '\\', '>']).next());
        format!("{}\n{message}", place.unwrap_or_default().trim())
    }

    /// Adds a line of advice to the end of the report.
    pub(crate) fn with_help(self, help: &str) -> Self {
        Self { text: format!("{}\n  = help: {}", self.text, sanitise(help)), ..self }
    }
}

/// Whether findings are shown as errors or as warnings.
#[derive(Clone, Copy, Debug)]
pub enum Severity {
    Error,
    Warning,
}

/// Collects everything that is wrong with one file, so that it can all be reported at once.
#[derive(Debug, Default)]
pub struct Findings {
    /// The first [`MAX_SHOWN`] findings.
    shown: Vec<Finding>,
    /// The number of findings, including those that are not shown.
    count: usize,
    /// Whether some finding is that a limit was exceeded, in which case slow checks are skipped.
    has_exceeded_limit: bool,
}

/// One mistake or warning, and the place in the file that it is about.
#[derive(Debug, PartialEq, Eq)]
pub struct Finding {
    /// The path to the value in the file that the finding is about.
    pub place: Place,
    pub message: String,
    /// Advice on how to put it right, if there is any.
    pub help: Option<String>,
    /// The position on the field of the cause, if it is not simply the thing at `place`.
    pub at: Option<IVec2>,
}

impl Findings {
    /// Reports a finding about the value at `place`.
    pub fn add(&mut self, place: &Place, message: impl Into<String>) {
        self.push(place, message.into(), || None);
    }

    /// Reports a finding about the value at `place`, with advice on how to put it right.
    pub fn add_with_help(
        &mut self,
        place: &Place,
        message: impl Into<String>,
        help: impl Into<String>,
    ) {
        self.push(place, message.into(), || Some(help.into()));
    }

    /// Reports an unknown name, and suggests the most similar of the `known` names.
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

    /// Adds a finding. `help` is called only if the finding will be shown, because suggestions are
    /// slow.
    fn push(&mut self, place: &Place, message: String, help: impl FnOnce() -> Option<String>) {
        self.count += 1;
        if self.shown.len() < MAX_SHOWN {
            self.shown.push(Finding { place: place.clone(), message, help: help(), at: None });
        }
    }

    /// Records the position on the field of the cause of the latest finding.
    pub fn set_latest_position(&mut self, at: Vec2) {
        if let Some(last) = self.shown.get_mut(self.count.saturating_sub(1)) {
            last.at = Some(at.round().as_ivec2());
        }
    }

    /// Reports an exceeded limit. `what` is the start of the message, as in "9 gates are".
    pub fn add_exceeded_limit(&mut self, place: &Place, what: &str, limit: f64) {
        self.has_exceeded_limit = true;
        self.add(place, format!("{what} past the limit of {}", format_thousands(limit)));
    }

    /// Whether any limit has been exceeded. Slow checks are skipped for such a file.
    pub fn has_exceeded_limit(&self) -> bool {
        self.has_exceeded_limit
    }

    /// Returns the number of findings, including those that are not shown.
    pub fn count(&self) -> usize {
        self.count
    }

    /// Renders the findings in the order of the file. None if there are no findings.
    pub fn render(&self, source: &Source, severity: Severity) -> Option<String> {
        self.shown.first()?;
        if self.has_exceeded_limit() && source.text.len() > LARGE_FILE_BYTES {
            let name = |finding: &Finding| {
                format!(
                    "error: {}\n --> {}, at {}",
                    truncated(&finding.message),
                    Source::display_path(&source.path),
                    truncated(&finding.place.to_string())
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
                source.render_snippet(
                    severity,
                    &[(span, "")],
                    &finding.message,
                    finding.help.as_deref(),
                )
            })
            .collect();
        if self.count > self.shown.len() {
            parts.push(format!(
                "... and {} more",
                format_thousands((self.count - self.shown.len()) as f64)
            ));
        }
        Some(parts.join("\n\n"))
    }

    /// Fails with the rendered report if anything was found.
    pub fn into_result(self, source: &Source) -> Result<(), Error> {
        let Some(text) = self.render(source, Severity::Error) else { return Ok(()) };
        Err(Error { text, findings: Some((source.path.as_path().into(), self.shown.into())) })
    }
}

/// A byte range of a file to underline, and the label to put under it.
type Underline<'a> = (Range<usize>, &'a str);

impl Source {
    /// Returns an error that underlines the byte range `span`.
    pub(super) fn error_at(&self, span: Range<usize>, message: &str, help: Option<&str>) -> Error {
        Error::from_report(self.render_snippet(Severity::Error, &[(span, "")], message, help))
    }

    /// Returns an error with two underlined places: `here`, where the mistake shows, and its
    /// earlier `cause`.
    pub(super) fn error_between(
        &self,
        message: &str,
        here: Underline,
        cause: Underline,
        help: Option<&str>,
    ) -> Error {
        Error::from_report(self.render_snippet(Severity::Error, &[here, cause], message, help))
    }

    /// Renders one message, with the first line of each mark underlined. The first mark is the
    /// mistake's own place.
    fn render_snippet(
        &self,
        severity: Severity,
        marks: &[Underline],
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
            let shares_line = *line_start == lines[0].0
                && marks[0].0.start.abs_diff(span.start) < REPORT_WIDTH / 2;
            let snippet = snippets.pop_if(|_| shares_line).unwrap_or_else(|| {
                Snippet::source(line.as_str())
                    .line_start(self.text[..*line_start].matches('\n').count() + 1)
                    .path(Self::display_path(&self.path))
            });
            snippets.push(snippet.annotation(underline));
        }
        let level = match severity {
            Severity::Error => Level::ERROR,
            Severity::Warning => Level::WARNING,
        };
        let group = Group::with_title(level.primary_title(truncated(message)))
            .elements(snippets)
            .elements(help.map(|help| Level::HELP.message(truncated(help))));
        Renderer::plain().term_width(REPORT_WIDTH).render(&[group])
    }

    /// Returns the start of the line that contains `offset`, and that line made safe to show.
    fn line_at(&self, offset: usize) -> (usize, String) {
        let before = &self.text[..self.text.floor_char_boundary(offset)];
        let start = before.rfind('\n').map_or(0, |newline| newline + 1);
        let line = self.text[start..].lines().next().unwrap_or_default();
        // Control characters become spaces of the same length, so that a span still fits.
        let safe = |character: char| {
            if is_unsafe_to_show(character) && character != '\t' {
                " ".repeat(character.len_utf8())
            } else {
                character.into()
            }
        };
        (start, line.chars().map(safe).collect())
    }
}

/// Cuts a message to 700 bytes, because it may quote a name of any length.
fn truncated(message: &str) -> String {
    let shown = &message[..message.floor_char_boundary(700)];
    sanitise(shown) + if shown.len() < message.len() { "..." } else { "" }
}
