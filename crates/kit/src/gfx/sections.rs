//! The outline that sprite and sound files share.

/// Each `[name]` with the lines under it, less blank lines and `;` comments.
/// Lines before the first heading come under an empty name.
pub(super) fn sections(file: &str) -> Vec<(&str, Vec<&str>)> {
    let mut sections = Vec::new();
    for line in
        file.lines().map(str::trim).filter(|line| !line.is_empty() && !line.starts_with(';'))
    {
        let heading = line.strip_prefix('[').and_then(|rest| rest.strip_suffix(']'));
        match (heading, sections.last_mut()) {
            (Some(name), _) => sections.push((name, Vec::new())),
            (None, Some((_, lines))) => lines.push(line),
            (None, None) => sections.push(("", vec![line])),
        }
    }
    sections
}
