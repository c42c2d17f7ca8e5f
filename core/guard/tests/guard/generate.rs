//! Random shell commands for the fixture, from a small grammar.
//!
//! They are really run. So no rule makes an absolute path other than through `mktemp`, or a variable that may be empty
//! at the start of a path, and `..` appears only where the depth of the scratch folder covers it.

use fastrand::Rng;

/// Each rule's choices, one a line. `<name>` stands for one choice of another rule.
const RULES: [(&str, &str); 11] = [
    (
        "file",
        r#"src/app.js
        ./src/util.js
        src/lib/math.js
        lib/strings.js
        'src/my notes.txt'
        src/my\ notes.txt
        "src/café.js"
        src/generated/client.js
        src/db/001_init.sql
        src/pkg.json
        tests/../docs/guide.md
        tests/fixtures/words.txt
        migrations/002_users.sql
        README.md
        .env
        build/out.js
        <folder>/<name>"#,
    ),
    ("name", "new.txt\nb.js\nx.md\n.hidden\n'a b'"),
    (
        "folder",
        "src\nsrc/lib\nlib\nsrc/db\nsrc/generated\ntests\ntests/fixtures\ndocs\ndocs/api\nmigrations\nconfig\nbuild",
    ),
    ("place", "<file>\n<folder>\n<folder>/\n<folder>/<name>\nfresh\n<name>"),
    (
        "files",
        r#"<file>
        <file> <file>
        <folder>/*
        <folder>/*.js
        src/*/*.js
        */[a-m]*.??
        src/{app,util}.js
        {src,tests}/{1..2}.txt
        $(find <folder> <test> -type f)
        $(grep -rl oldName <folder>)"#,
    ),
    (
        "test",
        r#"-name '*.js'
        -iname '*.MD'
        ! -name '*.js'
        -maxdepth 1
        -mindepth 2
        -path '*/lib/*'
        \( -name '*.sql' -o -name '*.orig' \)
        -regex '.*/[a-m][^/]*'
        -size -60c
        -newer README.md"#,
    ),
    (
        "change",
        r#"rm -f
        rm -rf
        touch
        chmod 600
        chmod -R go-r
        truncate -s 1
        sed -i s/e/E/
        sed -i.bak -e '1d'
        sed --follow-symlinks -Ei 's/[a-z]+/x/'
        perl -pi -e 's/e/E/'
        gzip
        gzip -kf
        cp -t <folder>
        mv -t <folder>
        git rm -q
        git checkout -q HEAD~1 --"#,
    ),
    (
        "simple",
        r#"<change> <files>
        <change> <files>
        echo text > <file>
        printf '%s\n' a b >> <file>
        ls nothing 2> <file>
        cat <file> &> <place>
        sort -o <file> <file>
        uniq <file> <folder>/<name>
        echo text | tee -a <file> <file>
        sed -n 'w <name>' <file>
        awk '{ print > "out.txt" }' <file>
        dd if=README.md of=<file> status=none
        split -l 1 <file> <folder>/part
        mkdir -p <folder>/a/b
        rmdir <folder>
        cp <file> <place>
        cp -b <file> <place>
        cp --parents <file> <folder>
        cp -r <folder> <place>
        cp -a <folder>/. <place>
        mv <file> <place>
        mv -n <file> <place>
        mv <folder> <place>
        rm -r <place>
        ln -s ../README.md <place>
        ln -sfn ../config <place>
        install -D <file> <place>
        tar cf <folder>/all.tar <file>
        tar -xf tests/fixtures/sample.tar -C <folder>
        find <folder> <test> -delete
        find <folder> <test> -type f -exec <change> {} +
        find <folder> -type f -execdir cp {} {}.copy \;
        find <folder> <test> -print0 | xargs -0 -r <change>
        grep -rlZ 'old[A-Z]' <folder> | xargs -0 -r <change>
        git ls-files <folder> | head -2 | xargs -r <change>
        ls <folder> | xargs -I{} touch <folder>/{}.seen
        git mv <file> <place>
        git apply patches/app.patch
        patch -sfp1 --no-backup-if-mismatch -r - < patches/schema.patch
        git checkout -q legacy
        git merge -q schema
        git revert --no-edit HEAD
        git stash pop -q
        grep -c a <files>
        wc -l <files> | sort -n"#,
    ),
    (
        "condition",
        "[ -f <file> ]\n[ ! -d <place> ]\n[[ -L <place> || -s <file> ]]\ngrep -q oldName <file>\ncmp -s <file> <file>\n<simple>",
    ),
    (
        "command",
        r#"<simple>
        <simple>
        <simple>
        <simple>
        <condition> && <simple>
        <condition> || <simple>
        if <condition>; then <simple>; else <simple>; fi
        (cd <folder> && <change> *)
        (cd <folder>; echo text > <name>; cd ..; touch <name>)
        for f in <files>; do <change> "$f"; done
        for f in <files>; do cp "$f" "./${f%.*}.old"; done
        for f in <files>; do case "$f" in *.js) continue;; *) cp "$f" <folder>/"$(basename "$f")";; esac; done
        find <folder> -type f | while IFS= read -r f; do mv "$f" "./${f/./_}"; done
        f=<file>; <change> "$f"
        list=(<files>); <change> "${list[@]}"
        list=(<files>); <change> ${list[@]+"${list[@]}"}
        list=(<file> <folder>/*); list[0]=<file>; <change> "${list[@]:1}" "${list[-1]}"
        f=<file>; act() { local f=<file>; <change> "$f"; }; act; <change> "$f"
        mkdir -p <folder>/a && cd "$_" && echo text > <name>
        f=; <change> ${f:-<file>}
        act() { <change> "$@"; }; act <files>
        t=$(mktemp) && sort <file> > "$t" && mv "$t" <file>
        echo "$(<simple>)" `touch <name>`
        cat <(echo text > <file>)
        env A=1 timeout 9 nice <change> <files>
        sh -c 'touch "$1"; rm -f "$2"' sh <file> <file>
        { <simple>; } > <folder>/log.txt"#,
    ),
    ("script", "<command>\n<command>\n<command>; <command>\n<command> && <command>\n<command>; <command>; <command>"),
];

pub fn command(random: &mut Rng) -> String {
    let mut text = "<script>".to_owned();
    while let Some((rule, choices)) = RULES.iter().find(|(rule, _)| text.contains(&format!("<{rule}>"))) {
        let choice = random.choice(choices.lines().collect::<Vec<_>>()).unwrap();
        text = text.replacen(&format!("<{rule}>"), choice.trim(), 1);
    }
    text
}
