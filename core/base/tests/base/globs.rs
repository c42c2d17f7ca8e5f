use fastrand::Rng;
use planrail_base::paths::{Glob, Globs};

fn pattern(rng: &mut Rng, names: &[&str]) -> String {
    (0..rng.usize(1..=3)).map(|_| *rng.choice(names).unwrap()).collect::<Vec<_>>().join("/")
}

/// Short enough that a path which tells two of them apart is nearly always among [`paths`].
const SHORT: &[&str] = &["a", "b", "ab", "*", "**", "?", "a*", "*b", "?*", "*a*", "{a,b}", "{a/b,b*}"];

/// Every path of up to four names. `x` is the letter that no pattern has.
fn paths() -> Vec<String> {
    let names = ["a", "b", "x", "ab", "ax", "xb", "xax"];
    let deeper =
        |paths: &Vec<String>| paths.iter().flat_map(|path| names.map(|name| format!("{path}/{name}"))).collect();
    std::iter::successors(Some(names.map(String::from).to_vec()), |paths| Some(deeper(paths)))
        .take(4)
        .flatten()
        .collect()
}

#[test]
fn intersection_and_containment_agree_with_brute_force() {
    let (mut rng, paths) = (Rng::with_seed(1), paths());
    let globs: Vec<Glob> = (0..70).map(|_| Glob::new(&pattern(&mut rng, &SHORT[..11]))).collect();
    let matched: Vec<Vec<bool>> =
        globs.iter().map(|glob| paths.iter().map(|path| glob.matches(path)).collect()).collect();
    let (mut overlapping, mut contained) = (0, 0);
    for (left, in_left) in globs.iter().zip(&matched) {
        for (right, in_right) in globs.iter().zip(&matched) {
            let pair = (left.as_str(), right.as_str());
            let both = || in_left.iter().zip(in_right);
            match left.intersection(right) {
                Some(path) => {
                    assert!(left.matches(&path) && right.matches(&path), "{pair:?} do not both match {path}");
                    overlapping += 1;
                }
                None => assert!(!both().any(|(left, right)| *left && *right), "{pair:?} overlap"),
            }
            assert_eq!(left.contains(right), both().all(|(left, right)| *left || !right), "{pair:?}");
            contained += usize::from(left.contains(right));
        }
    }
    assert!((1000..4500).contains(&overlapping) && contained > 300, "{overlapping} overlap, {contained} contained");
}

#[test]
fn questions_about_a_folder_agree_with_brute_force() {
    let (mut rng, paths) = (Rng::with_seed(2), paths());
    for _ in 0..40 {
        let glob = Glob::new(&pattern(&mut rng, &SHORT[..11]));
        for folder in ["", "a", "xb"] {
            let below = || paths.iter().map(|path| glob.matches(&format!("{folder}/{path}")));
            assert_eq!(glob.may_match_below(folder), below().any(|matches| matches), "{glob:?} {folder}");
            assert_eq!(glob.matches_all_below(folder), below().all(|matches| matches), "{glob:?} {folder}");
        }
    }
}

#[test]
fn matching_agrees_with_globset() {
    let (mut rng, paths) = (Rng::with_seed(3), paths());
    let theirs =
        |text: &str| globset::GlobBuilder::new(text).literal_separator(true).build().unwrap().compile_matcher();
    for _ in 0..150 {
        let (text, last) = (pattern(&mut rng, SHORT), *rng.choice(&["*", "a?", "*b", "a"]).unwrap());
        let text = format!("{text}/{last}");
        let (ours, itself, below) = (Glob::new(&text), theirs(&text), theirs(&format!("{text}/**")));
        for path in paths.iter().step_by(7) {
            let expected = itself.is_match(path) || (last == "a" && below.is_match(path));
            assert_eq!(ours.matches(path), expected, "{text} on {path}");
        }
    }
}

#[test]
fn a_large_set_answers_as_its_globs_do_one_by_one() {
    let (mut rng, paths) = (Rng::with_seed(4), paths());
    let texts: Vec<String> = (0..120).map(|_| pattern(&mut rng, SHORT)).collect();
    let set: Globs = texts.iter().flat_map(|text| [Glob::new(text), Glob::of_files(&format!("{text}.b"))]).collect();
    for path in paths.iter().step_by(23).flat_map(|path| [path.clone(), format!("{path}.b")]) {
        assert!(set.matching(&path).eq(set.iter().filter(|glob| glob.matches(&path))), "{path}");
    }
    for glob in set.iter().step_by(3) {
        let candidates: Vec<usize> = set.candidates(glob).map(|(at, _)| at).collect();
        for (at, other) in set.iter().enumerate().filter(|(at, _)| !candidates.contains(at)) {
            assert_eq!(glob.intersection(other), None, "{glob:?} passes over {at}");
        }
    }
    for glob in set.iter().step_by(11) {
        assert!(set.containing(glob).eq(set.iter().enumerate().filter(|(_, outer)| outer.contains(glob))), "{glob:?}");
    }
}

#[test]
fn a_lookup_in_a_large_set_leaves_few_that_do_not_overlap() {
    let shapes = [
        "src/a#/**/*.js",
        "**/b#/*.sql",
        "src/deep/and/shared/c#_*.ts",
        "src/*/d#/*.{js,sql}",
        "lib/{x,y}/e#.py",
        "lib/x/f#/**",
        "docs/*_g#.md",
        "**/h#/**/*.rs",
    ];
    let texts = (0..300).flat_map(|number| shapes.map(|shape| shape.replace('#', &number.to_string())));
    let set: Globs = texts.map(|text| Glob::of_files(&text)).collect();
    for glob in set.iter().step_by(101) {
        let in_vain = set.candidates(glob).filter(|(_, other)| glob.intersection(other).is_none()).count();
        assert!(in_vain <= 20, "{} is tried against {in_vain} others in vain", glob.as_str());
    }
}

#[test]
fn what_a_pattern_owns() {
    for (pattern, path, expected) in [
        ("docs", "docs/a/b.md", true),
        ("docs", "docs-old/a.md", false),
        ("**/dist", "web/dist/a.js", true),
        ("src/*", "src/a/b.js", false),
        ("src/*/", "src/a/b.js", true),
        ("app/[id]/page.tsx", "app/[id]/page.tsx", true),
        ("app/[id]/page.tsx", "app/i/page.tsx", false),
        ("api/{id}.js", "api/{id}.js", true),
        ("src/*.{js,{ts,tsx}}", "src/a.tsx", true),
        ("é?.md", "é字.md", true),
    ] {
        assert_eq!(Glob::new(pattern).matches(path), expected, "{pattern} on {path}");
    }
    assert_eq!(Glob::of_files("src/cart.py").intersection(&Glob::of_files("**/*.md")), None);
}
