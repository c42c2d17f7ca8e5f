//! Snake case names, in each language's own style.

pub fn pascal(name: &str) -> String {
    let capitalised = |word: &str| {
        let mut letters = word.chars();
        letters.next().map(|first| first.to_ascii_uppercase()).into_iter().chain(letters).collect::<String>()
    };
    name.split(|c: char| !c.is_ascii_alphanumeric()).map(capitalised).collect()
}

pub fn camel(name: &str) -> String {
    let (first, rest) = name.split_once('_').unwrap_or((name, ""));
    format!("{first}{}", pascal(rest))
}

pub fn is_identifier(name: &str) -> bool {
    name.starts_with(|c: char| c.is_ascii_alphabetic() || c == '_')
        && name.chars().all(|c| c.is_ascii_alphanumeric() || c == '_')
}

const PYTHON_KEYWORDS: &str = "False None True and as assert async await break class continue def del elif else \
    except finally for from global if import in is lambda nonlocal not or pass raise return self try while with yield";

/// A keyword gains an underscore, as `from_` does.
pub fn python(name: &str) -> String {
    let name = name.replace(|c: char| !c.is_ascii_alphanumeric(), "_");
    match PYTHON_KEYWORDS.split(' ').any(|keyword| keyword == name) {
        true => format!("{name}_"),
        false if is_identifier(&name) => name,
        false => format!("_{name}"),
    }
}

/// A string literal in TypeScript, Python or JSON.
pub fn quoted(text: &str) -> String {
    serde_json::Value::from(text).to_string()
}
