//! Terrain files that are large, or are something else.

use crate::command::Folder;

#[test]
fn a_file_of_another_kind_is_told_what_a_terrain_file_looks_like() {
    let others = [
        "x,y\n0,0\n200,180\n",
        "0,0\n200,180\n",
        "\"x\";\"y\"\r\n0;0,5\r\n",
        "0\t0\n200\t180\n",
        "points,hills\n",
        "{\"points\": [[0, 0]]}",
        "[terrain]\npoints = [[0, 0]]",
        "points = 0, 0",
    ];
    for text in others {
        Folder::with("ground.csv", text).refuses(
            "lab shot --terrain ground.csv",
            2,
            &["ground.csv, line 1", "TOML", "points = [[0, 0], [200, 180]]"],
        );
    }
}

#[test]
fn a_slip_in_a_long_array_is_named_on_its_own_line() {
    let cases = [
        ("points = [\r\n[0, 0],\r\n[1, 0]\r\n[2, 0]]", "line 3", "`,`"),
        ("points = [\n[0, 0],\n[1, 0],\n\n", "line 3", "`]`"),
        ("points = [\n[0, 0],\n[1,5, 2,5]]", "line 3", "two numbers"),
        ("points = [[0, 0]]\nhills = [\n[1, 2, 3],\n[1, 2]]", "line 4", "three numbers"),
        ("Points = [[0, 0]]\nPOINTS = [[1, 0]]", "line 2", "twice"),
    ];
    for (text, line, cause) in cases {
        Folder::with("bad.toml", text).refuses("lab shot --terrain bad.toml", 2, &[line, cause]);
    }
}

/// The cap is on all that the program allocates, whether or not it touches it.
#[cfg(target_os = "linux")]
#[test]
fn a_large_file_is_read_in_ten_times_its_size() {
    // The shortest rows take the most memory, and one past a power of two wastes the most.
    const ROWS: usize = (1 << 18) + 1;
    let run = |bytes: &[u8]| {
        let cap = format!("-d {}", 10 * bytes.len() / 1024);
        let question = "lab shot --terrain big --from 300000,12 --speed 0 --drag 0 --json";
        let output = Folder::with("big", bytes).limited(&cap, question).output().unwrap();
        (output.status.code(), String::from_utf8([output.stdout, output.stderr].concat()).unwrap())
    };
    let points: String = (1..ROWS).map(|x| format!("[{x},0],")).collect();
    let ground = format!("points=[{points}[299999,7]]");
    let accents = [b"points=[[0,7]]\r\n#", &vec![0xE9; 8 * ROWS][..]].concat();
    for bytes in [ground.as_bytes(), &accents] {
        let (code, answer) = run(bytes);
        assert_eq!(code, Some(0), "{answer}");
        let answer: serde_json::Value = serde_json::from_str(&answer).unwrap();
        assert!((answer["y"].as_f64().unwrap() - 7.0).abs() < 0.01, "{answer}");
    }
    let (code, message) = run(format!("points=[{}]", "[0,0],".repeat(ROWS)).as_bytes());
    assert!(code == Some(2) && message.contains("ascend"), "{message}");
}
