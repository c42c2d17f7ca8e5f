//! What counts as a secret, and what must be left alone.

use planrail_core::redact::secrets;

/// Made up here, so that this file holds nothing for a scanner to report.
fn noise(length: usize) -> String {
    "a1B2c3D4e5F6g7H8i9J0kLmN".chars().cycle().take(length).collect()
}

#[test]
fn tokens_are_known_by_their_shape_wherever_they_stand() {
    let shaped = [("ghp_", 36), ("github_pat_11A_", 60), ("glpat-", 20), ("sk-ant-api03-", 90), ("sk-proj-", 48)];
    let more = [("sk_live_", 24), ("xoxb-1234567890-", 24), ("AIza", 35), ("npm_", 36), ("hf_", 34), ("pypi-", 80)];
    let mut tokens: Vec<String> =
        shaped.iter().chain(&more).map(|(start, length)| start.to_string() + &noise(*length)).collect();
    tokens.push(format!("AKIA{}", noise(16).to_uppercase()));
    tokens.push(format!("pypi-{}", noise(9_000)));
    tokens.push(format!("eyJ{}.eyJ{}.{}", noise(400), noise(9_000), noise(43)));
    tokens.push(format!("ghp_{}", "a".repeat(36)));
    tokens.push(format!("eyJ{}.eyJ{}.{}", noise(20), noise(40), noise(43)));
    for token in tokens {
        for place in ["@", "used @.", "(@)", "é@é", "\"a\\n@\"", "\x1b[1;31m@\x1b[0m", "x=@&y", "q%3D@"] {
            assert_eq!(secrets(&place.replace('@', &token)), place.replace('@', "[REDACTED]"));
        }
    }
}

#[test]
fn other_secrets_are_known_by_what_comes_before() {
    for (place, secret) in [
        ("DB_PASSWORD=# npm test", "swordfish"),
        ("export API_KEY=\"#\"", "two words"),
        ("{\"client_secret\": \"#\", \"id\": 1}", "a\\\"b c"),
        ("{\\\"apiKey\\\":\\\"#\\\"}", "abcdef"),
        ("password: #", "hunter2"),
        ("SESSION_TOKEN=# next", &noise(2_000)),
        ("https://aws:#@example.com/x", &noise(2_000)),
        ("the password is #, he said", "hunter2!"),
        ("aws_secret_access_key = #", &format!("{}/{}", noise(13), noise(26))),
        ("postgres://app:#@db:5432/x", "p@ss:w0rd"),
        ("redis://:#@cache", "swordfish"),
        ("https://example.com/?access_token=#&page=2", "abcdef"),
        ("Server=x;Password=#;Port=1", "swordfish"),
        ("curl -H 'Authorization: Bearer #' x", "abc.def-123"),
        ("authorization: Basic #", "dXNlcjpwYXNz"),
        ("sent bearer # to it", &noise(24)),
        ("login --password # --quiet", "hunter2"),
        ("login --api-key=#", "swordfish"),
        ("curl -u me:# x", "hunter2"),
        ("//registry.example.com/:_authToken=#", &noise(20)),
    ] {
        let clean = secrets(&place.replace('#', secret));
        assert_eq!(clean, place.replace('#', "[REDACTED]"));
        assert_eq!(secrets(&clean), clean);
    }
}

#[test]
fn a_private_key_goes_whole_even_if_cut_short() {
    let edge = |word| format!("-----{word} OPENSSH {} KEY-----", "PRIVATE");
    let key = format!("{}\n{}\n{}==", edge("BEGIN"), noise(64), noise(30));
    assert_eq!(secrets(&format!("a\n{key}\n{}\nb", edge("END"))), "a\n[REDACTED]\nb");
    assert_eq!(secrets(&format!("a\n{key}\nand so on")), "a\n[REDACTED]\nand so on");
}

#[test]
fn prose_commands_code_and_hashes_stay() {
    for text in [
        "Reset the password: users get a link. The token: expired. The password is wrong.",
        "Use a bearer token, or Bearer authentication. Authorization: required for admins",
        "commit 4b825dc642cb6eb9a060e54bf8d69288fbee4904, id 123e4567-e89b-12d3-a456-426614174000",
        "max_tokens=4096 tokens: 120000 token_count=52 PWD=/home/me",
        "GITHUB_TOKEN=$TOKEN gh api; password=${DB_PASSWORD}; token: ${{ secrets.TOKEN }}; api_key=<your key>",
        "let token = next_token(); password: String; if token == other; token=self.token; token::parse2",
        "connect(password=password, token=token)",
        "pip install sk-learn-compatible-estimators; task-0123456789abcdef0123; npm_config_cache_folder_name_for_ci_use",
        "https://example.com:8080/a@b git@example.com:me/repo.git ssh://git@example.com/x",
        "docker run -u 1000:1000 -v a:b; git push -u origin HEAD:main2; --token-file ./token; --password --help",
        "-----BEGIN PUBLIC KEY-----\nabc\n-----END PUBLIC KEY-----",
        "src/auth/token.rs:120:5: error; password: true; pytest tests/test_token.py::test_v2_token",
    ] {
        assert_eq!(secrets(text), text);
    }
}

#[test]
fn any_text_is_safe_and_redacting_twice_changes_nothing() {
    let parts =
        ["token", "=", ":", " ", "\"", "'", "\\", "é", "://", "@", "-", "--", "sk-", "eyJ", ".", "Bearer ", "\n"];
    let mut random = fastrand::Rng::with_seed(7);
    for _ in 0..5_000 {
        let pick =
            |_| if random.u8(..5) == 0 { noise(random.usize(..30)) } else { random.choice(parts).unwrap().into() };
        let text: String = (0..12).map(pick).collect();
        let clean = secrets(&text);
        assert!(clean == text || clean.contains("[REDACTED]"));
        assert_eq!(secrets(&clean), clean, "{text:?}");
    }
}
