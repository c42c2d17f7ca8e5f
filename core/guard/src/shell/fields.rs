//! The words that one written word is turning into: where each starts and ends, and which of its wildcards are live.

/// Which characters are special.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Quoting {
    Bare,
    Double,
    Document,
}

#[derive(Debug, Default)]
pub(super) struct Field {
    pub text: String,
    /// The same text, with its quoted wildcards escaped.
    pub pattern: String,
    pub is_wild: bool,
}

#[derive(Debug, Default)]
pub(super) struct Fields {
    done: Vec<Field>,
    open: Option<Field>,
    /// The characters at which an unquoted value is split. None where a word stays whole.
    separators: Option<String>,
    /// While the operand of `${name:-operand}` is read, the quoting around it.
    around: Option<Quoting>,
    lists: usize,
}

impl Fields {
    pub fn split_at(separators: String) -> Self {
        Self { separators: Some(separators), ..Self::default() }
    }

    pub fn finish(self) -> impl Iterator<Item = Field> {
        self.done.into_iter().chain(self.open)
    }

    /// Makes a word even of no text.
    pub fn quoted(&mut self, text: &str) {
        let field = self.open.get_or_insert_default();
        field.text += text;
        for c in text.chars() {
            field.pattern.extend(matches!(c, '*' | '?' | '[' | '\\').then_some('\\').into_iter().chain([c]));
        }
    }

    /// Adds text that stands in the word itself.
    pub fn written(&mut self, text: &str, quoting: Quoting) {
        if quoting == Quoting::Bare && self.around.is_none() { self.bare(text) } else { self.value(text, quoting) }
    }

    /// Adds the value of a variable or a substitution.
    pub fn value(&mut self, value: &str, quoting: Quoting) {
        if value.is_empty() {
            return;
        }
        if self.is_quoted(quoting) {
            return self.quoted(value);
        }
        let separators = self.separators.clone().unwrap_or_default();
        for (index, part) in value.split(|c| separators.contains(c)).enumerate() {
            if index > 0 {
                self.end();
            }
            self.bare(part);
        }
    }

    /// Adds `$@` or an array. Each item starts a word.
    pub fn list(&mut self, items: &[String], quoting: Quoting) {
        self.lists += 1;
        for (index, item) in items.iter().enumerate() {
            if index > 0 {
                self.end();
            }
            if self.is_quoted(quoting) { self.quoted(item) } else { self.value(item, quoting) }
        }
    }

    /// Double quotes always make a word, unless they hold a list, which may be empty.
    pub fn in_double_quotes(&mut self, read: impl FnOnce(&mut Self)) {
        let lists = self.lists;
        read(self);
        if self.lists == lists {
            self.quoted("");
        }
    }

    /// An operand is read as a bare word, with quotes of its own, but is split only if nothing around it is quoted.
    pub fn in_operand(&mut self, quoting: Quoting, read: impl FnOnce(&mut Self)) {
        let outer = self.around;
        self.around = Some(if self.is_quoted(quoting) { Quoting::Double } else { Quoting::Bare });
        read(self);
        self.around = outer;
    }

    fn is_quoted(&self, quoting: Quoting) -> bool {
        quoting != Quoting::Bare || self.around == Some(Quoting::Double)
    }

    fn bare(&mut self, text: &str) {
        if !text.is_empty() {
            let field = self.open.get_or_insert_default();
            field.text += text;
            field.pattern += text;
            field.is_wild |= text.contains(['*', '?', '[']);
        }
    }

    fn end(&mut self) {
        match self.separators {
            Some(_) => self.done.extend(self.open.take()),
            None => self.quoted(" "),
        }
    }
}
