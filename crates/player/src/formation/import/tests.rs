use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg32;

use super::*;
use crate::formation::Role;

macro_rules! stored {
    ($name:literal) => {
        Source::new($name, include_str!(concat!("../../../../../tests/formats/librcsc/", $name)))
    };
}

/// Three samples: the ball on the spot, at (20, 30) and at (20, -30).
fn delaunay_layouts() -> [Source; 5] {
    [
        stored!("v1.conf"),
        stored!("v2.conf"),
        stored!("v3.conf"),
        stored!("csv.conf"),
        stored!("json.conf"),
    ]
}

fn formation(imported: &Imported) -> Formation {
    Formation::parse(&Source::new("imported", &imported.formation)).unwrap()
}

fn edited(source: Source, from: &str, to: &str) -> Source {
    assert!(source.text.contains(from), "{from}");
    Source::new(&source.name, &source.text.replacen(from, to, 1))
}

#[track_caller]
fn assert_near(place: Point, expected: (f64, f64)) {
    assert!(place.distance_to(expected.into()) < 1e-9, "{place:?}");
}

#[test]
fn every_layout_gives_the_same_formation_with_one_side_written() {
    let sheets = delaunay_layouts().map(|source| Sheet::parse(&source).unwrap());
    for (source, sheet) in delaunay_layouts().into_iter().zip(&sheets) {
        assert_eq!(sheet.samples, sheets[0].samples, "{}", source.name);
        let imported = import(&[(Purpose::Offense, source)]).unwrap();
        assert!(imported.formation.contains("mirror = [[2, 3], [4, 5], [7, 8], [9, 10]]"));
        assert_eq!(imported.formation.matches("ball =").count(), 2);
        assert_eq!(imported.notes, [""; 0]);
        let formation = formation(&imported);
        assert_near(formation.places(Phase::Attack, Point::new(20.0, -30.0))[8], (28.0, -27.0));
        let roles = [1, 3, 5, 6, 8, 9, 11].map(|unum| formation.role(unum));
        assert_eq!(roles.map(|role| role as u8), [0, 1, 2, 3, 4, 5, 6]);
    }
}

#[test]
fn a_static_file_gives_kick_offs_that_are_legal() {
    for source in [stored!("static.conf"), stored!("static-csv.conf")] {
        let imported = import(&[(Purpose::BeforeKickOff, source)]).unwrap();
        let striker = |phase| formation(&imported).places(phase, Point::origin())[10];
        assert_near(striker(Phase::OurKickOff), (-2.0, 0.0));
        assert_near(striker(Phase::TheirKickOff), (-10.15, 0.0));
        assert_near(striker(Phase::Defence), (-2.0, 0.0));
        assert!(imported.notes[0].starts_with("number 11 is moved in `their_kick_off`"));
    }
}

#[test]
fn every_header_that_a_release_of_librcsc_reads_gives_the_same_samples() {
    for (source, from, to) in [
        (stored!("static.conf"), "Formation Static", "Formation Static 0"),
        (stored!("static.conf"), "Formation Static", "Formation Static 2"),
        (stored!("v1.conf"), "Triangulation", "Triangulation 0 by hand"),
        (stored!("v2.conf"), "Triangulation 2", "Triangulation"),
        (stored!("json.conf"), "{", "# Our 4-3-3\n\n{"),
    ] {
        let expected = Sheet::parse(&source).unwrap();
        assert_eq!(Sheet::parse(&edited(source, from, to)).unwrap(), expected, "{to}");
    }
}

#[test]
fn kick_ins_give_the_touch_lines_of_our_restarts() {
    let far_out = |x| edited(stored!("v2.conf"), "Ball 20 30", &format!("Ball {x} 34"));
    let imported = import(&[
        (Purpose::Normal, stored!("v1.conf")),
        (Purpose::OurSetPlay, far_out(5)),
        (Purpose::OurKickIn, far_out(7)),
        (Purpose::OurIndirectFreeKick, stored!("v3.conf")),
    ])
    .unwrap();
    assert!(imported.formation.contains("ball = [7, 34]"));
    assert!(
        !imported.formation.contains("ball = [5, 34]") && !imported.formation.contains("mirror")
    );
    let phases: Vec<_> = imported.phases.iter().map(|it| (it.phase, it.files.len())).collect();
    assert_eq!(phases, [("attack", 1), ("defence", 1), ("our_restart", 2)]);
    assert!(imported.notes[0].starts_with("v3.conf is left out"));
    assert!(imported.notes[1].starts_with("`mirror` is not set"));
}

#[test]
fn a_role_of_an_unknown_name_is_guessed_from_its_place() {
    let named = import(&[(Purpose::Normal, stored!("v2.conf"))]).unwrap();
    let text =
        stored!("v2.conf").text.replace("Back", "").replace("Half", "").replace("Forward", "");
    let guessed = import(&[(Purpose::Normal, Source::new("a", &text))]).unwrap();
    let roles =
        |imported| (1..=11).map(|unum| formation(imported).role(unum)).collect::<Vec<Role>>();
    assert_eq!(roles(&guessed), roles(&named));
    assert_eq!(guessed.notes[0], "number 2, \"Center\" there, is taken as `centre_back`");

    // Number 2 joins the forwards in attack, and is a back all the same.
    let pushed_up = edited(Source::new("b", &text), "\n2 -16 -5", "\n2 15 0");
    let both = [(Purpose::Offense, pushed_up), (Purpose::Defense, Source::new("a", &text))];
    let both = import(&both).unwrap();
    assert_eq!(roles(&both), roles(&named));
}

#[test]
fn any_samples_print_and_read_back_mirrored_or_not() {
    let mut random = Pcg32::seed_from_u64(1);
    let template = Sheet::parse(&stored!("v1.conf")).unwrap();
    let (head, partners) = (stored!("v1.conf").text, template.partners.unwrap());
    for round in 0..40 {
        let mut point =
            || Point::from([(); 2].map(|()| to_centimetres(random.random_range(-39.0..39.0))));
        let mut samples: Vec<_> = (0..=round % 9)
            .map(|_| Sample { ball: point(), places: std::array::from_fn(|_| point()) })
            .collect();
        if round % 2 == 0 {
            samples.extend(samples.clone().iter().map(|sample| sample.mirrored(&partners)));
            samples[0].places[3] = point();
        }
        let mut lines: Vec<_> = head.lines().take(2).map(str::to_owned).collect();
        lines.extend(samples.iter().map(|Sample { ball, places }| {
            [ball].into_iter().chain(places).map(|it| format!("{} {} ", it.x, it.y)).collect()
        }));
        let imported = import(&[(Purpose::Defense, Source::new("a", &lines.join("\n")))]).unwrap();
        assert_eq!(imported.formation.contains("mirror"), round % 2 == 0);
        let formation = formation(&imported);
        for Sample { ball, places } in samples {
            for (found, place) in formation.places(Phase::Defence, ball).into_iter().zip(places) {
                assert_near(found, place.into());
            }
        }
    }
}

#[test]
fn a_faulty_file_is_refused_with_its_place() {
    let [v1, v2, _, csv, json] = delaunay_layouts();
    for (source, from, to, expected) in [
        (&v1, "DelaunayTriangulation", "NGNet", "v1.conf:1: the method must be Static or"),
        (&v1, "Formation", "ULG6", "v1.conf:1: this is not a formation"),
        (&v1, "20 30", "20", "v1.conf:4: expected 24 values, not 23"),
        (&v1, "20 30", "20 nan", "v1.conf:4: expected a finite number, not \"nan\""),
        (&v1, "20 30", "20 90", "v1.conf:4: a coordinate must be from -39 to 39, not 90"),
        (&v1, "20 30", "0 0", "v1.conf:4: there is already a sample with the ball at 0 0"),
        (&v1, "Goalie 0 CenterBack", "Libero 0 Goalie", "v1.conf: number 2 is the goalie"),
        (&v2, "SideBack 4", "SideBack 2", "v2.conf:7: number 5 or 2 already has a partner"),
        (&v2, "Triangulation 2", "Triangulation 4", "v2.conf:1: the version must be from 0 to 3"),
        (&v2, "Samples 2 3", "Samples 2 2", "v2.conf:42: expected `End Samples`"),
        (&csv, "Size,3", "Size,4", "csv.conf:13: the file ends before sample 3"),
        (&csv, "Size,3", "Size,2", "csv.conf:13: expected the end of the file"),
        (&json, "\"ball\"", "\"bal\"", "json.conf: in sample 0, `ball` is missing"),
        (&json, "\"role\":", "\"role\"", "json.conf:4: expected `:`"),
    ] {
        let error = import(&[(Purpose::Normal, edited(source.clone(), from, to))]).unwrap_err();
        assert!(error.to_string().starts_with(expected), "{error}");
    }
}
