//! What counts as a secret, and what must be left alone.

use planrail_base::host::MemoryHost;
use planrail_base::redact::{OutputFilter, holds_token, secrets, secrets_in_diff, tokens};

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

const MADE_UP: &str = "Zq01x7Lm9Rt4Vw2Kp8Nc5Hd3";

/// `§` stands for the secret.
const SHAPES: &[&str] = &[
    "PAYMENT_KEY=§",
    "APP_KEY=base64:§=",
    "API_KEY_PROD=§",
    "DB_PASSWORD=ab&§",
    "DB_PASSWORD=a(b;§",
    "SECRET_FOR_SIGNING=§",
    "export GH_PAT='§'",
    "PGPASSWORD=§ psql",
    "set SMTP_PASS=§",
    "$env:API_TOKEN = \"§\"",
    "ENV NPM_TOKEN §",
    "HASH_SALT=§",
    "  client_secret: §",
    "  - REDIS_PASSWORD=§",
    "password: |\n  §",
    "- name: DB_PASSWORD\n  value: §",
    "client-key-data: §",
    "{\"accessToken\":\"§\",\"expires\":3600}",
    "{\"auth\": \"§\"}",
    "{\"name\": \"API_TOKEN\", \"value\": \"§\"}",
    "{\"token\": \"§",
    "{'secret_key': '§'}",
    ":api_key => '§'",
    "api_key = \"§\" # TOML",
    "password                = §",
    "spring.datasource.password=§",
    "os.environ[\"API_KEY\"] = \"§\"",
    "API_KEY: str = \"§\"",
    "define('DB_PASSWORD', '§');",
    "<password>§</password>",
    "<wsse:Password>§</wsse:Password>",
    "<apiKey><![CDATA[§]]></apiKey>",
    "<add key=\"ApiKey\" value=\"§\" />",
    "<user name=\"shop\" password=\"§\"/>",
    "machine example.com login shop password §",
    "requirepass §",
    "CREATE USER shop IDENTIFIED BY '§';",
    "ALTER ROLE shop WITH PASSWORD '§';",
    "Your API token is §.",
    "mysql -u shop -p§ orders",
    "sshpass -p § ssh example.com",
    "docker login -u shop -p § example.com",
    "redis-cli -a § ping",
    "deploy --token §",
    "deploy --license-key=§",
    "java -Ddb.password=§ -jar app.jar",
    "keytool -storepass §",
    "openssl rsa -passin pass:§",
    "aws configure set aws_secret_access_key §",
    "curl --user shop:§ example.com",
    "Authorization: Token §",
    "Proxy-Authorization: Basic §",
    "{\"Authorization\": [\"Bearer §\"]}",
    "X-Api-Key: §",
    "> PRIVATE-TOKEN: §",
    "Ocp-Apim-Subscription-Key: §",
    "Cookie: sessionid=§",
    "cookie: theme=dark; _shop=§; lang=en",
    "Set-Cookie: id=§; Path=/; HttpOnly",
    "https://§@git.example.com/shop.git",
    "https://§:x-oauth-basic@git.example.com/shop.git",
    "https://files.example.com/report?sv=2&sig=§",
    "https://maps.example.com/api?key=§&zoom=2",
    "https://s3.example.com/a?X-Amz-Signature=§",
    "mongodb+srv://shop:§@db.example.com/orders",
    "jdbc:postgresql://db/orders?user=shop&password=§",
    "Server=db;Uid=shop;Pwd=§;",
    "AccountName=shop;AccountKey=§==;EndpointSuffix=example.com",
    "host=db user=shop password=§ sslmode=require",
    "shop:§@tcp(db:3306)/orders",
];

#[test]
fn the_usual_shapes_of_settings_flags_headers_and_addresses_lose_their_secret() {
    let is_kept = |shape: &&&str| {
        let clean = secrets(&shape.replace('§', MADE_UP));
        clean.contains("Zq01") || clean.contains("5Hd3") || secrets(&clean) != clean
    };
    assert_eq!(SHAPES.iter().filter(is_kept).collect::<Vec<_>>(), [] as [&&str; 0]);
}

#[test]
fn a_secret_needs_no_digit_and_a_password_need_not_look_random() {
    for (shape, secret) in [
        ("https://§@git.example.com", "xQYwwyrCgRNPSYleSVhBxzz"),
        ("PAYMENT_KEY=§", "Winter2024!"),
        ("machine example.com login shop password §", "Winter2024!"),
        ("define('DB_PASSWORD', '§');", "Winter2024!"),
    ] {
        assert_eq!(secrets(&shape.replace('§', secret)), shape.replace('§', "[REDACTED]"));
    }
}

#[test]
fn ordinary_output_stays() {
    let lines = [
        "--- PASS: TestSha256ToBase64V2Token (0.00s)",
        "test auth::token::refreshes_after_401 ... ok",
        "tests/test_password.py::test_reset_token_1 PASSED",
        "Cache key: linux-cargo-4b825dc642cb6eb9a060e54bf8d69288fbee4904",
        "primary_key=4b825dc642cb6eb9a060e54b public_key: 4b825dc642cb6eb9a060e54b",
        "token_id=4b825dc642cb6eb9a060e54b SSH_AUTH_SOCK=/tmp/ssh-a1B2c3D4e5/agent.1",
        "\"jsonwebtoken\": \"^9.0.2\",",
        "    ask(max_token=4096)",
        "    send(token=next_one)",
        "const who = isAdmin ? token : \"anonymous\";",
        "SyntaxError: Unexpected token '}' at line 12",
        "mkdir -p build2/out && ssh -p 2222 example.com && mysql -p orders",
        "Cookie: theme=dark; lang=en",
        "<password>${env.DB_PASSWORD}</password> <key>CFBundleVersion2</key>",
        "https://example.com/?sort_key=name&page=2",
    ];
    let changed: Vec<_> = lines.iter().map(|line| secrets(line)).filter(|it| !lines.contains(&it.as_str())).collect();
    assert_eq!(changed, [] as [&str; 0]);
}

fn patch(path: &str, line: &str) -> String {
    format!("diff --git a/{path} b/{path}\n--- a/{path}\n+++ b/{path}\n@@ -0,0 +1 @@\n+{line}\n")
}

#[test]
fn ordinary_code_in_a_diff_stays() {
    let key_edges = format!("strip(\"-----BEGIN {0} KEY-----\", \"-----END {0} KEY-----\")", "PRIVATE");
    let code = [
        "const who = isAdmin ? token : \"anonymous\";",
        "ask(max_token=4096)",
        "send(token=next_one)",
        "token=next_one",
        "token = sha256Digest",
        "let token: Utf8Token = lexer.next();",
        "password: Base64String,",
        "const EOF_TOKEN = \"end of file\";",
        "token = \"test-token-1\"",
        "labels = { password: \"Enter your password\" }",
        "fetch(url, { credentials: \"include\", headers: { Authorization: `Bearer ${token}` } })",
        "headers[\"Authorization\"] = buildAuthorizationHeader(user)",
        "const secret = process.env.JWT_SECRET ?? defaultSecret2;",
        "<Field key={row2.id} password={password} token=\"primary\" />",
        "url = \"postgres://user:password@localhost/app\"",
        "case Token: return parseV2(token, \"utf8\");",
        &key_edges,
    ];
    let settings =
        ["id-token: write", "\"password\": \"Password\",", "\"csrf-token\": \"~1.2.3\"", "key: npm-v2-a1b2c3d4e5"];
    let patches = code.iter().map(|line| patch("app.js", line)).chain(settings.map(|line| patch("app.yml", line)));
    let changed = patches.filter(|patch| secrets_in_diff(patch) != *patch).map(|patch| secrets_in_diff(&patch));
    assert_eq!(changed.collect::<Vec<_>>(), [] as [&str; 0]);
}

#[test]
fn a_diff_loses_its_secrets_and_the_text_of_secret_files() {
    let kept = SHAPES
        .iter()
        .filter(|shape| secrets_in_diff(&patch("setup.txt", &shape.replace('§', MADE_UP))).contains(MADE_UP));
    assert_eq!(kept.collect::<Vec<_>>(), [] as [&&str; 0]);
    assert!(!secrets_in_diff(&patch("app.yml", "password: hunter2")).contains("hunter2"));
    assert!(!secrets_in_diff(&patch("app.py", "password = 'hunter2'")).contains("hunter2"));
    for path in [".env", "my app/prod.env", "deploy/.pgpass", "tls.key"] {
        let clean = secrets_in_diff(&(patch(path, "swordfish") + &patch("app.js", "run()")));
        assert!(clean.contains(path) && !clean.contains("swordfish") && clean.ends_with("+run()\n"), "{clean}");
    }
    let edge = |word| format!("------{word} {} KEY-----", "PRIVATE");
    let removed = format!("{}\n-{}\n-{}\n{}\n next", edge("BEGIN"), noise(64), noise(8), edge("END"));
    assert_eq!(secrets_in_diff(&removed), "-[REDACTED]\n next");
}

#[test]
fn a_plan_loses_only_tokens_and_keeps_its_lines() {
    let edge = |word| format!("-----{word} {} KEY-----", "PRIVATE");
    let text = format!("password=sample12\n{}\n{}\n{}\nghp_{}", edge("BEGIN"), noise(64), edge("END"), noise(36));
    assert_eq!(tokens(&text), "password=sample12\n[REDACTED]\n\n\n[REDACTED]");
    assert!(holds_token(&text) && !holds_token(&tokens(&text)));
}

fn filter(variables: &[(&str, &str)]) -> OutputFilter {
    let host = MemoryHost::new();
    variables.iter().for_each(|(name, value)| host.set_env(name, value));
    OutputFilter::new(&host, "make test", &MemoryHost::root()).unwrap()
}

#[test]
fn a_secret_from_the_environment_goes_whatever_surrounds_it() {
    let filter = filter(&[
        ("SHOP_API_TOKEN", MADE_UP),
        ("DB_PASSWORD", "sword \"fish\"/2"),
        ("DATABASE_URL", "postgres://shop:marlinspike@db/orders"),
        ("SIGNING_KEY", &format!("first line\n{}", noise(40))),
    ]);
    for (output, clean) in [
        (format!("x{MADE_UP}y"), "x[REDACTED]y"),
        ("Zq01x7Lm9Rt4\x1b[0mVw2Kp8Nc5Hd3".into(), "[REDACTED]"),
        ("assert 'Zq01x7Lm9R...2Kp8Nc5Hd3' == ''".into(), "assert '[REDACTED]...[REDACTED]' == ''"),
        ("sword \"fish\"/2, sword \\\"fish\\\"/2, sword%20%22fish%22%2F2".into(), "[REDACTED], [REDACTED], [REDACTED]"),
        ("sent c2hvcDptYXJsaW5zcGlrZQ== bWFybGluc3Bpa2U=".into(), "sent c2hvcDp[REDACTED]Q== [REDACTED]U="),
        ("tried marlinspike on db/orders".into(), "tried [REDACTED] on db/orders"),
        (format!("> {}", noise(40)), "> [REDACTED]"),
    ] {
        assert_eq!(filter.clean(&output), clean);
    }
}

#[test]
fn a_secret_from_an_env_file_goes_too_but_not_one_from_a_template() {
    let host = MemoryHost::with_files([
        (".env", "export DB_PASSWORD=marlinspike # local\r\nSHOP_NAME=chandlery\nDB_URL='mysql://me:belaying@db'\n"),
        (".env.local", "SHOP_TOKEN = \"sword # fish\"\n"),
        (".env.example", "DB_PASSWORD=yourpassword\n"),
    ]);
    let filter = OutputFilter::new(&host.unwrap(), "make test", &MemoryHost::root()).unwrap();
    assert_eq!(
        filter.clean("marlinspike, chandlery, belaying, sword # fish, yourpassword"),
        "[REDACTED], chandlery, [REDACTED], [REDACTED], yourpassword"
    );
}

#[test]
fn ordinary_values_in_the_environment_change_no_output() {
    let variables = [
        ("USE_TOKEN", "true"),
        ("DEBUG_SECRET", "1"),
        ("MAX_TOKEN", "100000"),
        ("POSTGRES_PASSWORD", "postgres"),
        ("SSH_AUTH_SOCK", "/tmp/ssh-a1B2c3D4e5/agent.1"),
        ("GOOGLE_APPLICATION_CREDENTIALS", "/home/me/shop2.json"),
        ("PWD", "/Users/me/checkouts/4b825dc642cb6eb9/shop"),
        ("DESKTOP_SESSION", "ubuntu-wayland"),
        ("GITHUB_SHA", "4b825dc642cb6eb9a060e54bf8d69288fbee4904"),
        ("TOKEN_URL", "https://example.com/oauth2/token"),
    ];
    let output = variables.map(|(_, value)| value).join("\n");
    assert_eq!(filter(&variables).clean(&output), output);
    assert_eq!(filter(&[("DB_PASSWORD", "production-db-2024")]).clean("in production"), "in production");
}

#[test]
fn output_that_arrives_in_pieces_is_cleaned_as_if_it_came_whole() {
    let filter = filter(&[("SHOP_API_TOKEN", MADE_UP)]);
    let edge = |word| format!("-----{word} {} KEY-----", "PRIVATE");
    let output = format!("a {MADE_UP}\n{}\n{}\n{}\né password=hunter2", edge("BEGIN"), noise(64), edge("END"));
    let (mut shown, mut held) = (String::new(), String::new());
    for piece in output.chars() {
        held.push(piece);
        let (ready, rest) = filter.clean_so_far(&held);
        shown += &ready;
        held = rest.into();
    }
    assert_eq!(shown, "a [REDACTED]\n[REDACTED]\n");
    assert_eq!(filter.clean(&held), "é password=[REDACTED]");
}
