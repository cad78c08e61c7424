//! A desync report, in words.

use crate::client::Summary;
use crate::netplay::DesyncReport;
use crate::sim::Line;

pub(super) fn explain(summary: &Summary, is_in_page: bool) -> String {
    let mut lines = match (&summary.desync, summary.divergence) {
        (Some(report), _) => differences(report),
        (None, Some(left)) => {
            vec![tr!("desync-spectator", from = left.last_match, to = left.frame)]
        }
        (None, None) => vec![tr!("desync-among-players")],
    };
    let saved = summary.report.as_ref().or(summary.replay.as_ref());
    lines.extend(saved.map(|path| match is_in_page {
        true => format!("\n{}", tr!("desync-download")),
        false => format!("\n{}", tr!("desync-saved", path = path.display().to_string())),
    }));
    lines.join("\n")
}

/// For one that play goes on past.
pub(super) fn in_brief(report: &DesyncReport) -> String {
    let name = report.alone.clone().unwrap_or_default();
    tr!("desync-outvoted", name = name.as_str(), frame = report.frame)
}

fn differences(report: &DesyncReport) -> Vec<String> {
    // The values came from other peers.
    let clean = |text: &dyn ToString| Line::<200>::new(&text.to_string()).to_string();
    let mut lines = vec![tr!("desync-frame", frame = report.frame), String::new()];
    let has_ours = report.peers.first().is_some_and(|us| us.hash.is_some());
    for peer in report.peers.iter().skip(1) {
        let key = match peer.hash {
            Some(_) if !peer.fields.is_empty() => "desync-differs",
            Some(_) if has_ours => "desync-same",
            _ => "desync-missing",
        };
        lines.push(tr!(key, name = peer.name.as_str()));
        lines.extend(peer.fields.iter().map(|field| {
            let (path, ours, theirs) =
                (clean(&field.path), clean(&field.ours), clean(&field.theirs));
            tr!("desync-field", path = path, ours = ours, theirs = theirs)
        }));
    }
    lines.extend(report.alone.iter().map(|name| tr!("desync-alone", name = name.as_str())));
    lines
}
