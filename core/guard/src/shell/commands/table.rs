//! Commands that need no code: those that only read, and those whose options say what they write.

use crate::is_listed;
use crate::shell::Shell;
use crate::shell::arguments::Arguments;

/// These write no file, whatever their options.
pub(super) const READERS: &str = "wc diff cmp comm jq gojq stat file du df which type whereis whatis sleep wait kill \
    pkill pgrep ps pstree top free uptime uname hostname id groups who w users logname tty arch printenv locale getconf \
    lscpu lsblk lsof netstat ss nl od hexdump strings rev tac paste join column colrm fold fmt pr expand unexpand look \
    tsort numfmt factor expr bc dc cal yes md5 md5sum sha1sum sha224sum sha256sum sha384sum sha512sum shasum b2sum cksum \
    sum base32 basenc zcat bzcat xzcat zstdcat zgrep zegrep bzgrep xzgrep zless zmore zdiff zipinfo less more bat most \
    man info apropos help diff3 colordiff delta diffstat ag ack locate eza exa lsd dir vdir cloc tokei scc nm objdump \
    readelf ldd size otool identify ffprobe pdfinfo dig host nslookup ping traceroute whois getent clear reset tput \
    stty alias unalias hash jobs disown umask ulimit times dirs getopts compgen sync pbcopy pbpaste envsubst namei \
    pathchk getfacl lsattr sw_vers lsb_release vmstat iostat findmnt last shellcheck hadolint yamllint actionlint \
    flake8 pycodestyle pyflakes pyright uuidgen nproc mdfind pg_isready ifconfig";

/// Programs, each with the verbs that write no file. `_` joins the words of one.
const READING_VERBS: &[(&str, &str)] = &[
    (
        "docker podman",
        "ps images logs inspect version info stats top port history compose_ps compose_logs compose_ls image_ls \
         volume_ls network_ls container_ls",
    ),
    ("docker-compose", "ps logs"),
    ("kubectl", "get describe logs top explain version"),
    ("brew", "list ls info search outdated deps"),
    ("rustup", "show which"),
    ("systemctl", "status is-active list-units"),
];

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
enum Operands {
    Read,
    Written,
    /// The first is read, and the second written.
    SecondWritten,
    LastWritten,
    /// Each is a folder to fill.
    Filled,
}

struct Row {
    names: &'static str,
    /// The options whose value is a file to write.
    outputs: &'static str,
    /// The other options that take a value.
    valued: &'static str,
    operands: Operands,
    /// Whether it may write more than this row can say.
    writes_more: bool,
}

const fn row(names: &'static str, outputs: &'static str) -> Row {
    Row { names, outputs, valued: "", operands: Operands::Read, writes_more: false }
}

impl Row {
    const fn operands(self, operands: Operands, valued: &'static str) -> Self {
        Self { operands, valued, ..self }
    }

    const fn and_more(self) -> Self {
        Self { writes_more: true, ..self }
    }
}

const ROWS: &[Row] = &[
    row("tree shuf iconv base64 sdiff pandoc dot", "-o --output"),
    row("xmllint", "-o --output"),
    row("xxd", "").operands(Operands::SecondWritten, "-c -g -l -s -o -n -cols -len"),
    row("json.tool", "").operands(Operands::SecondWritten, "--indent"),
    row("mkfifo", "").operands(Operands::Written, "-m --mode"),
    row("fallocate", "").operands(Operands::Written, "-l --length -o --offset"),
    row("dos2unix unix2dos mac2unix", "").operands(Operands::Written, "-c"),
    row("setfacl setfattr", "").operands(Operands::Written, "-m -x -M -X -n -v --modify --set"),
    row("strip", "-o").operands(Operands::Written, "-R -K -N").and_more(),
    row("venv virtualenv", "").operands(Operands::Filled, "-p --python --prompt"),
    row("convert magick ffmpeg", "").operands(Operands::LastWritten, "-i").and_more(),
    row("openssl", "-out -keyout").and_more(),
    row("gpg gcc g++ cc c++ clang clang++ rustc swiftc", "-o --output").and_more(),
    row("pg_dump", "-f --file"),
    row("mysqldump", "-r --result-file"),
];

/// Whether there is a row for it.
pub(super) fn run(shell: &mut Shell, name: &str, words: &[String]) -> bool {
    let (verb, two_words) = (words.first().map_or("", String::as_str), words.get(..2).unwrap_or_default().join("_"));
    let reads = |verbs| is_listed(verbs, verb) || is_listed(verbs, &two_words);
    if READING_VERBS.iter().any(|(names, verbs)| is_listed(names, name) && reads(verbs)) {
        return true;
    }
    let Some(row) = ROWS.iter().find(|row| is_listed(row.names, name)) else { return false };
    let arguments = Arguments::new(words, &format!("{} {}", row.outputs, row.valued));
    let written = match row.operands {
        Operands::Read | Operands::Filled => &[][..],
        Operands::Written if arguments.has(row.outputs) => &[],
        Operands::Written => &arguments.operands,
        Operands::SecondWritten => arguments.operands.get(1..2).unwrap_or_default(),
        Operands::LastWritten => arguments.operands.last_chunk::<1>().map_or(&[][..], |last| last),
    };
    arguments.values(row.outputs).iter().chain(written).filter(|file| **file != "-").for_each(|file| shell.write(file));
    for folder in arguments.operands.iter().filter(|_| row.operands == Operands::Filled) {
        shell.make_folders(folder);
        shell.write_inside(folder);
    }
    if row.writes_more {
        shell.simulation.opaque(&format!("`{name}` may write more than its options name"));
    }
    true
}
