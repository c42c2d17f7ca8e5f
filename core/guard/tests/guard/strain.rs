//! Commands that are broken, huge or deep get an answer, on a small stack.

use planrail_base::host::MemoryHost;
use planrail_base::tool_call;
use planrail_guard::HostView;
use serde_json::json;

use crate::{approved, bash, call, generate, label};

/// A debug build needs several times the stack of the wasm module, which has 1 MiB.
fn on_a_small_stack(test: impl FnOnce(&dyn Fn(&tool_call::ToolCall) -> &'static str) + Send + 'static) {
    let run = || {
        let host = MemoryHost::new();
        ["src/app.js", "src/lib/math.js", "migrations/1.sql", "README.md"]
            .iter()
            .for_each(|path| host.put(path, b"text\n").unwrap());
        let policy = approved("/project");
        test(&|call| label(&planrail_guard::judge(call, &policy, &HostView::new(&host))));
    };
    std::thread::Builder::new().stack_size(1024 * 1024).spawn(run).unwrap().join().unwrap();
}

const NESTINGS: [(&str, &str); 17] = [
    ("( ", " )"),
    ("{ ", "; }"),
    ("echo $(", ")"),
    ("echo \"$(", ")\""),
    ("echo \")\" $(", ")"),
    ("echo ${a:-$(", ")}"),
    ("cat <(", ")"),
    ("if ", "; then :; fi"),
    ("if echo fi; then ", "; fi"),
    ("for a do ", "; done"),
    ("case a in a) ", "\nesac"),
    ("case a in fi) ", ";; esac"),
    ("function f { ", "; }"),
    ("time -p { ", "; }"),
    ("coproc ", ""),
    ("eval ", ""),
    ("env ", ""),
];

#[test]
fn nesting_is_followed_up_to_a_limit_and_is_opaque_beyond_it() {
    on_a_small_stack(|judge| {
        for (open, close) in NESTINGS {
            let nested = |depth| format!("{}rm .env{}", open.repeat(depth), close.repeat(depth));
            (1..70).for_each(|depth| assert_ne!(judge(&bash(&nested(depth))), "ask", "{open}"));
            assert_eq!(judge(&bash(&nested(5_000))), "opaque", "{open}");
            assert_eq!(judge(&bash(&open.repeat(5_000))), "opaque", "{open} left open");
        }
        assert_eq!(judge(&bash("echo $(echo \"$( ( { if true; then sh -c 'eval rm .env'; fi; } ) )\")")), "stop");
    });
}

#[test]
fn a_command_that_never_ends_or_explodes_is_opaque() {
    on_a_small_stack(|judge| {
        let deep_function = format!("f() {{ {}eval 'f; f'{}; }}; f", "( ".repeat(20), " )".repeat(20));
        let commands = [
            ":() { :|:& }; :".to_owned(),
            deep_function,
            "a='eval $a'; eval $a".into(),
            "trap 'trap \"\" EXIT; f' EXIT; f() { (trap f EXIT); }".into(),
            format!("a=xx; {}touch $a", "a=$a$a; ".repeat(60)),
            "a=x; while true; do a=x$a; touch src/a; done".into(),
            format!("touch {}", "{a,b}".repeat(60)),
            "touch src/{1..2000000000}".into(),
            "for a in {1..999}; do for b in {1..999}; do for c in {1..999}; do :; done; done; done".into(),
            format!("echo {}", "${a[".repeat(5_000)),
            format!("echo {}", "\"${a:-".repeat(5_000)),
            format!("echo {}", "$((".repeat(5_000)),
            format!("find . {} -delete", "\\( ".repeat(5_000)),
            "true; ".repeat(100_000),
            format!("echo {}", "x".repeat(8 << 20)),
        ];
        for command in commands {
            assert_eq!(judge(&bash(&command)), "opaque", "{}", &command[..command.len().min(80)]);
        }
    });
}

#[test]
fn what_is_only_long_or_odd_is_still_read() {
    on_a_small_stack(|judge| {
        let commands = [
            format!("cat > .env <<'EOF'\n{}EOF", "$( ${ ` ( ' \n".repeat(50_000)),
            format!("cat > .env <<EOF\n{}EOF", "${HOME} and $(date)\n".repeat(2_000)),
            format!("[[ {}a ]]; rm .env", "a && ".repeat(5_000)),
            format!("echo a[{}; rm .env", "b[".repeat(5_000)),
            format!("echo {}; rm .env", "{".repeat(20_000)),
            "echo 99999999999999999999>.env ~99999999999999999999 {1..99999999999999999999}".into(),
            "rm .env; cat <<''".into(),
        ];
        for command in commands {
            assert_eq!(judge(&bash(&command)), "stop", "{}", &command[..command.len().min(80)]);
        }
    });
}

/// These are never run.
#[test]
#[allow(clippy::disallowed_methods, reason = "GUARD_COMMANDS asks for a longer run")]
fn no_mangled_command_panics() {
    on_a_small_stack(|judge| {
        let labelled = include_str!("../fixtures/commands.txt").lines().filter_map(|line| line.split_once(' '));
        let labelled: Vec<&str> = labelled.map(|(_, command)| command).collect();
        let splinters: Vec<&str> = "' \" ` \\ $ ${ $( $(( ( ) { } [ ] << <<- \n ; ;; & | é 𝄞 \0 \u{fdd0} * ~ - -- = / .. 18446744073709551615 ''"
            .split(' ')
            .collect();
        let mut random = fastrand::Rng::with_seed(7);
        let mut labels = std::collections::BTreeSet::new();
        for _ in 0..std::env::var("GUARD_COMMANDS").map_or(15_000, |count| count.parse().unwrap()) {
            let whole = if random.bool() {
                generate::command(&mut random)
            } else {
                random.choice(&labelled).unwrap().to_string()
            };
            let mut pieces: Vec<&str> = whole.split_inclusive(|c: char| !c.is_alphabetic()).collect();
            for _ in 0..random.usize(1..4) {
                let at = random.usize(..=pieces.len());
                let end = (at + random.usize(..3)).min(pieces.len());
                pieces.splice(at..end, random.bool().then(|| *random.choice(&splinters).unwrap()));
            }
            let tool = random.choice(["Bash", "Bash", "Bash", "Bash", "PowerShell", "apply_patch"]).unwrap();
            labels.insert(judge(&call(tool, json!({ "command": pieces.concat() }))));
        }
        assert_eq!(labels.len(), 4);
    });
}
