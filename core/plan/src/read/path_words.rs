//! Paths as people write them, and the verbs that say what happens to them.

use planrail_base::file_names::has_standard_name;
use planrail_base::paths;
use planrail_markdown::inline::{self, Piece};

use super::markdown::Document;
use crate::reading::{FileAction, NamedFile};
use crate::types::NonGoal;

const VERBS: [(FileAction, &str); 4] = [
    (FileAction::Create, "create new generate scaffold 作成 新規 创建 新建 新增 생성 crear criar créer erstellen"),
    (
        FileAction::Change,
        "modify modified update edit change changed extend refactor fix enhance adjust amend patch rewrite \
         更新 修正 変更 編集 修改 수정 modificar actualizar atualizar modifier ändern",
    ),
    (FileAction::Remove, "delete deleted remove removed move rename 削除 删除 삭제 eliminar supprimer löschen"),
    (
        FileAction::Write,
        "add write implement define build configure register wire integrate document export replace append insert \
         実装 追加 追記 記載 定義 实现 添加 编写 구현 추가 작성 implementar añadir adicionar",
    ),
];

/// What one word says is done to a file.
pub(super) fn action_of(word: &str) -> Option<FileAction> {
    let word = inline::letters(word);
    VERBS.iter().find(|(_, verbs)| is_among(verbs, &word)).map(|(action, _)| *action)
}

/// Whether a list, divided by spaces, has this word.
pub(crate) fn is_among(list: &str, word: &str) -> bool {
    // Most words are in no list, and a search says so much sooner than a split.
    list.contains(word) && list.split(' ').any(|listed| listed == word)
}

/// With forward slashes, without Markdown's escapes, and without a line number after it.
pub(crate) fn clean_path(text: &str) -> String {
    let is_escaped = text.contains('/') || text.contains("\\*\\*") || text.starts_with("\\*") || text.contains("\\_");
    let unescape = |text: String, mark| text.replace(&format!("\\{mark}"), mark);
    let text = if is_escaped { ["*", "_", "[", "]"].into_iter().fold(text.into(), unescape) } else { text.to_owned() };
    let text = text.replace('\\', "/");
    let is_place = |place: &str| {
        let numbers = place.trim_start_matches(['L', '~']);
        numbers.starts_with(|c: char| c.is_ascii_digit())
            && numbers.chars().all(|c| c.is_ascii_digit() || "-–,:L+ ".contains(c))
    };
    let path =
        text.split_once([':', '#']).filter(|(_, place)| is_place(place)).map_or(text.as_str(), |(path, _)| path).trim();
    match paths::normalise(path) {
        root if root.is_empty() => "**".into(),
        folder if path.ends_with('/') && !folder.ends_with('/') => folder + "/",
        normal => normal,
    }
}

/// The paths in a table's cell, where everything is a path but a remark in round brackets.
pub(crate) fn files_in_cell(cell: &str, usual: FileAction, document: &Document) -> Vec<NamedFile> {
    let mut files: Vec<NamedFile> = Vec::new();
    let mut action = usual;
    for word in cell_words(cell) {
        match word {
            CellWord::Path(path) => files.push(NamedFile { path: clean_path(path), span: document.span(path), action }),
            CellWord::Label(label) => action = action_of(label).unwrap_or(usual),
            CellWord::Remark(remark) => {
                let said = remark.split_whitespace().find_map(action_of);
                files.last_mut().into_iter().for_each(|file| file.action = said.unwrap_or(file.action));
            }
        }
    }
    files
}

enum CellWord<'a> {
    Path(&'a str),
    /// `new:`, before some paths.
    Label(&'a str),
    /// `(new)`, after one.
    Remark(&'a str),
}

fn cell_words(cell: &str) -> Vec<CellWord<'_>> {
    let has_code = inline::code_spans(cell).next().is_some();
    let mut words = Vec::new();
    for piece in inline::pieces(cell) {
        match piece {
            Piece::Code(code) => words.extend(list_items(code).into_iter().map(CellWord::Path)),
            Piece::Text(text) => {
                let lines =
                    text.split("<br>").flat_map(|text| text.split("<br/>")).flat_map(|text| text.split("<br />"));
                lines.flat_map(list_items).for_each(|item| read_item(item, has_code, &mut words));
            }
        }
    }
    words
}

/// An item with spaces is several paths if each word looks like one, and otherwise one path with spaces in it.
fn read_item<'a>(item: &'a str, is_between_code: bool, words: &mut Vec<CellWord<'a>>) {
    let (item, remark) = match item.strip_suffix(')').and_then(|item| item.rsplit_once('(')) {
        Some((path, remark)) if path.is_empty() || path.ends_with(' ') => (path.trim_end(), Some(remark)),
        _ => (item, None),
    };
    let is_joiner = |word: &&str| matches!(*word, "and" | "&" | "+" | "->" | "→" | "to");
    let mut parts = item.split_whitespace().filter(|word| !is_joiner(word)).peekable();
    let label = parts.next_if(|word| {
        word.ends_with(':') || (item.contains(' ') && action_of(word).is_some() && !word.contains(['/', '.']))
    });
    words.extend(label.map(CellWord::Label));
    let looks_like_path = |word: &&str| word.contains(['/', '.', '*', '\\']) && word.len() > 1;
    let all_paths = parts.clone().all(|word| looks_like_path(&word) || has_standard_name(word));
    if all_paths || label.is_some() || (is_between_code && item.contains(' ')) {
        words.extend(parts.filter(|word| all_paths || !is_between_code || looks_like_path(word)).map(CellWord::Path));
    } else if item.contains(|c: char| c.is_alphanumeric() || matches!(c, '*' | '?'))
        || (item == "." && !is_between_code)
    {
        words.push(CellWord::Path(item));
    }
    words.extend(remark.map(CellWord::Remark));
}

/// Split at commas and semicolons, but not those of `{a,b}` or of a remark.
fn list_items(text: &str) -> Vec<&str> {
    let mut depth = 0usize;
    let ends_item = |c| {
        match c {
            '{' | '(' => depth += 1,
            '}' | ')' => depth = depth.saturating_sub(1),
            _ => {}
        }
        depth == 0 && matches!(c, ',' | ';' | '、' | '，')
    };
    text.split(ends_item).map(str::trim).filter(|item| !item.is_empty()).collect()
}

/// Only a backticked path in a non-goal is a path. A command, a call or a flag is not.
pub(crate) fn non_goal(text: &str) -> NonGoal {
    let is_path = |code: &&str| {
        let has_spaces = code.contains(' ')
            && (!code.contains('/')
                || code.contains(" /")
                || code.contains(" -")
                || code.split(' ').next().is_some_and(|word| !word.contains('/') && !code.ends_with('/')));
        let is_code =
            code.contains(['=', '<', '>', '|', '"', '\'', ';', '!']) || code.contains("::") || code.contains("://");
        let is_call = code.ends_with(')') && !code.contains("/(");
        code.contains(char::is_alphanumeric) && !code.starts_with('-') && !has_spaces && !is_code && !is_call
    };
    let paths = inline::code_spans(text).filter(is_path).map(|path| clean_path(path.trim_start_matches('/')));
    NonGoal { text: text.into(), paths: paths.collect() }
}

/// What a step's title says happens to its one file. Removing or renaming something in a file only changes it.
pub(crate) fn action_on_file(title: &str, path: &str) -> FileAction {
    match title.split_whitespace().next().and_then(action_of) {
        Some(FileAction::Remove) if !title.contains(paths::file_name(path)) => FileAction::Write,
        action => action.unwrap_or(FileAction::Write),
    }
}
