//! Artillery's sprites. Fighters face right, and are put together from a body, a face and a hat.

use crate::games::artillery::rules::MOST_TEAMS;
use crate::graphics::palette::*;
use crate::graphics::{Sprite, Tint};

/// Teams differ in their hats as well as their colours.
pub struct Livery {
    pub name: &'static str,
    pub tint: Tint,
    pub hat: Sprite,
}

#[rustfmt::skip]
pub static LIVERIES: [Livery; MOST_TEAMS] = [
    Livery { name: "Red", tint: [PEACH, RED, BRICK], hat: Sprite::new(&[
        "................",
        "..#..........#..",
        ".#c#........#c#.",
        ".#c#........#c#.",
        ".#cc#......#cc#.",
        "..#aa#....#aa#..",
        "...##......##...",
    ]) },
    Livery { name: "Blue", tint: [SKY, AZURE, BLUE], hat: Sprite::new(&[
        ".......##.......",
        "......#wy#......",
        "......#yy#......",
        ".......##.......",
        ".......##.......",
        ".....######.....",
        "................",
    ]) },
    Livery { name: "Gold", tint: [CREAM, GOLD, ORANGE], hat: Sprite::new(&[
        "................",
        "...#...##...#...",
        "..#V#.#VV#.#V#..",
        "..#vV#VvvV#Vv#..",
        "..#vvvvvvvvvv#..",
        "...##########...",
        "................",
    ]) },
    Livery { name: "Green", tint: [LIME, GRASS, FOREST], hat: Sprite::new(&[
        "..####...####...",
        ".#llll#.#llll#..",
        ".#gllll#llllg#..",
        "..#gggg#gggg#...",
        "...####G####....",
        "......#G#.......",
        "................",
    ]) },
];

#[rustfmt::skip]
pub static BODY: Sprite = Sprite::new(&[
    ".....######.....",
    "...##111122##...",
    "..#1111222222#..",
    ".#111222222222#.",
    ".#112222222222#.",
    "#21222222222222#",
    "#22222222222222#",
    "#22222222222222#",
    "#32222222222222#",
    "#33222222222223#",
    ".#333222222233#.",
    "..##33333333##..",
    "....########....",
]);

#[rustfmt::skip]
pub static FOOT: Sprite = Sprite::new(&[
    ".###.",
    "#333#",
    "#####",
]);

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Face {
    Idle,
    Blinking,
    Charging,
    Flying,
    Hurt,
    Glad,
}

#[rustfmt::skip]
pub static FACES: [Sprite; 6] = [
    Sprite::new(&["www.www.", "w##.w##.", "w##.w##.", "www.www.", "........", "...##...", "........"]),
    Sprite::new(&["........", "........", "###.###.", "........", "........", "...##...", "........"]),
    Sprite::new(&["##....##", "w##.###.", "w##.w##.", "www.www.", "........", ".#wwww#.", "..####.."]),
    Sprite::new(&["www.www.", "w#w.w#w.", "www.www.", "........", "...##...", "..#RR#..", "...##..."]),
    Sprite::new(&["#.#..#.#", ".#....#.", "#.#..#.#", "........", "..####..", ".#RRRR#.", "........"]),
    Sprite::new(&[".#...#..", "#.#.#.#.", "........", "#######.", "#RRRRR#.", ".#RpR#..", "..###..."]),
];

#[rustfmt::skip]
pub static TARGET: Sprite = Sprite::new(&[
    ".....#####.....",
    "...##rrrrr##...",
    "..#rrrwwwrrr#..",
    ".#rrwwwwwwwrr#.",
    ".#rwwwrrrwwwr#.",
    "#rrwwrryrrwwrr#",
    "#rrwwryyyrwwrr#",
    "#rrwwrryrrwwrr#",
    ".#rwwwrrrwwwr#.",
    ".#Rrwwwwwwwrr#.",
    "..#RRrwwwrRR#..",
    "...##RRRRR##...",
    "...#e#####e#...",
    "..#eE#...#Ee#..",
    "..###.....###..",
]);

#[rustfmt::skip]
pub static GHOST: Sprite = Sprite::new(&[
    "....yyyyyy....",
    "...y......y...",
    "....yyyyyy....",
    "....######....",
    "..##wwwwww##..",
    ".#wwwwwwwwww#.",
    ".#ww##ww##ww#.",
    "#wwwwwwwwwwww#",
    "#ww1ww##ww1ww#",
    "#wwwwwwwwwwww#",
    "#iwwwwwwwwwwi#",
    "#ii#iiiiii#ii#",
    ".##.##ii##.##.",
    "......##......",
]);

#[rustfmt::skip]
pub static CRATE: Sprite = Sprite::new(&[
    "#############",
    "#aaaaaaaaaaa#",
    "#aEEEEEEEEEe#",
    "#aE2221222Ee#",
    "#aE2221222Ee#",
    "#aE2111112Ee#",
    "#aE2221222Ee#",
    "#aE2221222Ee#",
    "#aEEEEEEEEEe#",
    "#eeeeeeeeeee#",
    "#############",
]);

#[rustfmt::skip]
pub static PARACHUTE: Sprite = Sprite::new(&[
    ".....#######.....",
    "...##rrwwwrr##...",
    ".##rrrwwwwwrrr##.",
    "#rrrrrwwwwwrrrrr#",
    "#RRRRmmmmmmmRRRR#",
    ".###############.",
    ".w......w......w.",
    "..w.....w.....w..",
    "...w....w....w...",
    "....w...w...w....",
]);

#[rustfmt::skip]
pub static PLANE: Sprite = Sprite::new(&[
    "###.............####........",
    "#rr#...........#ikk##.......",
    "#rrr#.....######kkkkk###..#.",
    "#rrrr#####mmmmmmmmmmmmmm#.#.",
    ".#mmmmmmmmmmmmmmmmmmmmmmr##.",
    ".#ssssssm#########mmmmmmr##.",
    "..#######rrrrrrrrr#sssss#.#.",
    "........#RRRRRRR########..#.",
    ".........#######............",
]);

/// In the order of the weapons, and then the tray's cell for passing.
#[rustfmt::skip]
pub static ICONS: [Sprite; 9] = [
    Sprite::new(&[
        "..........####.",
        "........##rrrr#",
        ".......#wrrrrR#",
        "......#wmmrrrR#",
        ".....#wmmmmrR#.",
        "....#wmmmmmsR#.",
        "...#wmmmmmss#..",
        "..#ymmmmmss#...",
        ".#yyymmmss#....",
        "#oyyyymss#.....",
        ".#oyyyys#......",
        "..#ooyy#.......",
        "...#oo#........",
        "....##.........",
    ]),
    Sprite::new(&[
        ".....####.##...",
        "....#mmms#yy#..",
        "....#sss#y##y#.",
        "...#######yy#..",
        "..#llgGggg##...",
        ".#lllgGgggG#...",
        ".#GGGGGGGGG#...",
        "#lllggGggggG#..",
        "#llgggGggggG#..",
        "#GGGGGGGGGGG#..",
        ".#ggggGgggG#...",
        ".#ggggGggGG#...",
        "..##GGGGG##....",
        "....#####......",
    ]),
    Sprite::new(&[
        "..........####.",
        "........##wwww#",
        ".......#wwwwVw#",
        "......#wwwwVww#",
        ".....#wwwwVwV#.",
        ".....#wwwVwwV#.",
        ".....#wwVwVV#..",
        "..####wVVV##...",
        ".#vVvv####.....",
        "#vVwvvv#.......",
        "#vvvvvv#.......",
        "#vvvvvS#.......",
        ".#vSSS#........",
        "..####.........",
    ]),
    Sprite::new(&[
        ".....####......",
        "....#pprr#.....",
        "...#pwrrrr#....",
        "...#rrrrrR#....",
        "...#rrrrRR#....",
        "....#RRRR#.....",
        "..####.#####...",
        ".#pprr#.#pprr#.",
        "#pwrrrr#pwrrrr#",
        "#rrrrrR#rrrrrR#",
        "#rrrrRR#rrrrRR#",
        ".#RRRR#.#RRRR#.",
        "..####...####..",
    ]),
    Sprite::new(&[
        ".......####....",
        ".....##yySS##..",
        "mm..#yyyySSSS#.",
        "....#yyyySSSS#.",
        "...#yyyy##SSSS#",
        "mm.#yyy#ww#SSS#",
        "...#SSS#ww#yyy#",
        "...#SSSS##yyyo#",
        "mm..#SSSSyyyo#.",
        "....#SSSSyyoo#.",
        ".....##SSoo##..",
        ".......####....",
    ]),
    Sprite::new(&[
        "....#######....",
        "...#yyyyyyo#...",
        "...#ooooooo#...",
        ".#############.",
        ".#wwmmmmmmSSs#.",
        "..#wmmmSSSss#..",
        "..#wSSSmmmss#..",
        "...#wmmmmSS#...",
        "...#wmSSSss#...",
        "....#Smmms#....",
        "....#wmmSS#....",
        ".....#SSs#.....",
        "......#m#......",
        ".......#.......",
    ]),
    Sprite::new(&[
        "......#.#......",
        "....##l#l##....",
        "..##llglggl##..",
        ".#aaeggegggee#.",
        ".#aeeeeeeeeeE#.",
        "#aeeaeeeeEeeeE#",
        "#aeeEeeeeeeeeE#",
        "#eeeeeeaeeeeEE#",
        "#eeeeeeEeeeeEE#",
        ".#eeEeeeeeEEE#.",
        ".#EeeeeeEEEEE#.",
        "..##EEEEEEE##..",
        "....#######....",
    ]),
    Sprite::new(&[
        ".......#.......",
        "......#w#......",
        ".....#wkm#.....",
        ".....#wkm#.....",
        "...###wmm###...",
        ".##rmmwmmmmr##.",
        "#rrrmmwmmmmrrr#",
        "#RRsssmmmsssRR#",
        ".#####mmm#####.",
        ".....#mms#.....",
        "....##mms##....",
        "...#rrmmsrr#...",
        "...#########...",
    ]),
    Sprite::new(&[
        "##.....##......",
        "#c##...#c##....",
        "#ccc##.#ccc##..",
        "#ccccc##ccccc#.",
        "#cccccc#cccccc#",
        "#aaaaa##aaaaa#.",
        "#aaa##.#aaa##..",
        "#a##...#a##....",
        "##.....##......",
    ]),
];
