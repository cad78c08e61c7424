use super::*;
use crate::tanks::arena::{Arena, CENTRE, TILE};
use crate::tanks::rules::Rules;

#[test]
fn every_map_is_sound_and_the_same_from_each_corner() {
    for (name, text) in MAPS.iter().zip(Rules::at(ENTRY.revision).maps) {
        let arena = Arena::parse(text).unwrap_or_else(|fault| panic!("{name}.txt, {fault}"));
        for (tile, ground) in arena.tiles() {
            let mirrored = [Tile { x: 19 - tile.x, ..tile }, Tile { y: 14 - tile.y, ..tile }];
            assert_eq!(
                mirrored.map(|tile| arena.ground(tile)),
                [ground; 2],
                "{name}.txt, {tile:?}"
            );
        }
        let distances = arena.starts.map(|start| start.centre(TILE).distance(CENTRE));
        assert_eq!(distances, [distances[0]; 4], "{name}.txt");
    }
    assert_eq!(CENTRE + CENTRE, Point::pixels(800, 600));
}

#[test]
fn a_faulty_map_names_its_line() {
    let fort = Rules::at(1).maps[0];
    let fault = |from, to| Arena::parse(&fort.replacen(from, to, 1)).unwrap_err().to_string();
    assert_eq!(fault("..#1", "..?1"), "line 6: '?' in column 3 is no tile");
    assert_eq!(fault("..#1", ".#1"), "line 6: 19 tiles, but the first row has 20");
    assert_eq!(fault("..#4", "..#1"), "line 14: the map needs 1 of '1' and has 2");
    assert_eq!(fault("E..................E\n", ""), "line 16: the map is 20 by 14, not 20 by 15");
    assert_eq!(
        fault("E..................E\n.", "E#.................E\n#"),
        "line 3: column 1 is walled off from start 1"
    );
}
