//! Looking into an agent's TOML settings.

/// Each line of a TOML file as `table.key=value`, without spaces or comments: enough to count and to find a switch.
pub fn toml_lines(text: &str) -> impl Iterator<Item = String> {
    text.lines().scan(String::new(), |table, line| {
        let line: String = line.split('#').next().unwrap_or_default().split_whitespace().collect();
        if line.starts_with('[') && !line.contains('=') {
            *table = format!("{}.", line.trim_matches(['[', ']']));
            return Some(table.clone());
        }
        Some(format!("{table}{}", line.replacen("={", ".", 1)))
    })
}
