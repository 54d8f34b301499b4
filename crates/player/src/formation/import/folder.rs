//! Picking the files of one formation from a team's folder, by their names.
//!
//! A real folder also holds spare files, such as `before-kick-off_alt.conf`, and often several
//! systems of play, each under a prefix such as `F433_`.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use super::purpose::{FileName, Purpose, letters_and_digits};

/// Why no system of play can be picked.
#[derive(Debug, thiserror::Error)]
pub enum SystemError {
    #[error("the files hold several systems: {}; pick one with --system NAME", .0.join(", "))]
    Several(Vec<String>),
    #[error("the files hold no system `{wanted}`; they hold {}", .known.join(", "))]
    Unknown { wanted: String, known: Vec<String> },
    #[error("the files hold no system `{0}`: no name has a prefix, so leave out --system")]
    NoPrefixes(String),
}

/// The files of the `wanted` system, or of the obvious one. Each of the others gets a note.
pub fn pick_files(
    paths: &[PathBuf],
    wanted: Option<&str>,
    notes: &mut Vec<String>,
) -> Result<Vec<(Purpose, PathBuf)>, SystemError> {
    let mut leave_out =
        |path: &Path, why: &str| notes.push(format!("{} is left out: {why}", path.display()));
    let mut files = Vec::new();
    for path in paths {
        match FileName::read(&path.file_name().unwrap_or_default().to_string_lossy()) {
            Some(name) => files.push((name, path)),
            None => leave_out(path, "its name tells no phase"),
        }
    }
    let system = pick_system(&Vec::from_iter(files.iter().map(|(name, _)| name)), wanted)?;
    let rank = |name: &FileName| rank(name, system.as_deref());
    let mut picked = Vec::new();
    for (name, path) in &files {
        let rivals = files.iter().filter(|(other, _)| other.purpose == name.purpose);
        let best = rivals.filter_map(|(other, path)| Some((rank(other)?, path))).min();
        match rank(name).zip(best) {
            None => leave_out(path, "it belongs to another system"),
            Some((own, (best, better))) if best < own => {
                leave_out(path, &format!("{} is taken in its place", better.display()));
            }
            // Two of one rank are both kept, for the import to refuse by their names.
            Some(_) => picked.push((name.purpose, path.to_path_buf())),
        }
    }
    Ok(picked)
}

/// The letters and digits of the prefix to take, or `None` if every prefix will do.
fn pick_system(names: &[&FileName], wanted: Option<&str>) -> Result<Option<String>, SystemError> {
    // A prefix on set plays alone marks spare files, as long as some file is for open play.
    let has_open_play = names.iter().any(|name| name.purpose.is_open_play());
    let systems: BTreeMap<_, _> = names
        .iter()
        .filter(|name| name.purpose.is_open_play() || !has_open_play)
        .map(|name| (letters_and_digits(&name.prefix), name.prefix.clone()))
        .collect();
    let known: Vec<_> = systems.values().filter(|prefix| !prefix.is_empty()).cloned().collect();
    if let Some(wanted) = wanted {
        let (key, wanted) = (letters_and_digits(wanted), wanted.to_owned());
        return match known[..] {
            _ if systems.contains_key(&key) => Ok(Some(key)),
            [] => Err(SystemError::NoPrefixes(wanted)),
            _ => Err(SystemError::Unknown { wanted, known }),
        };
    }
    let has_rival = |name: &&FileName| {
        names.iter().any(|other| other.purpose == name.purpose && other.prefix != name.prefix)
    };
    if !names.iter().any(has_rival) {
        Ok(None)
    } else if systems.len() == 1 || systems.contains_key("") {
        // The empty prefix sorts first.
        Ok(systems.into_keys().next())
    } else {
        Err(SystemError::Several(known))
    }
}

/// Of the files for one situation the lowest is taken. `None` for a file of another system.
fn rank(name: &FileName, system: Option<&str>) -> Option<[bool; 3]> {
    let is_own = system.is_none_or(|system| letters_and_digits(&name.prefix) == system);
    // Systems often share their set plays, which then have no prefix.
    let is_shared = name.prefix.is_empty() && !name.purpose.is_open_play();
    (is_own || is_shared).then_some([!is_own, name.has_suffix, !name.is_conf])
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The names that are picked, or the error.
    fn picked(names: &str, system: Option<&str>) -> String {
        let (paths, mut notes) = (Vec::from_iter(names.split(' ').map(PathBuf::from)), Vec::new());
        match pick_files(&paths, system, &mut notes) {
            Ok(files) => {
                assert_eq!(files.len() + notes.len(), paths.len(), "{notes:?}");
                Vec::from_iter(files.iter().map(|(_, path)| path.to_str().unwrap())).join(" ")
            }
            Err(error) => error.to_string(),
        }
    }

    #[test]
    fn the_exact_name_wins_over_spare_files() {
        for spare in [
            "defense-formation_no5.conf",
            "defense-formation2.conf",
            "defense-formation_for_offense.conf",
            "defense-formation.old.conf",
            "defense-formation.json",
            "old-defense-formation.conf",
        ] {
            let names = format!("{spare} defense-formation.conf");
            assert_eq!(picked(&names, None), "defense-formation.conf", "{spare}");
        }
        assert_eq!(picked("normal_2.conf notes.json", None), "normal_2.conf");
    }

    #[test]
    fn a_system_is_picked_by_its_prefix_and_shares_the_set_plays_without_one() {
        let names = "4-4-2-normal.conf F433_normal.conf f433-goal-kick-our.conf \
                     goal-kick-our.conf old-goal-kick-our.conf";
        assert_eq!(picked(names, Some("442")), "4-4-2-normal.conf goal-kick-our.conf");
        assert_eq!(picked(names, Some("f433_")), "F433_normal.conf f433-goal-kick-our.conf");
        assert!(picked(names, None).contains("several systems: 4-4-2, F433; pick"));
        assert!(picked(names, Some("352")).ends_with("`352`; they hold 4-4-2, F433"));
        assert!(picked("normal.conf", Some("352")).ends_with("leave out --system"));
    }

    #[test]
    fn the_system_without_a_prefix_is_the_default_and_lends_no_open_play() {
        let names = "a-normal.conf a-setplay-our.conf normal.conf offense.conf";
        assert_eq!(picked(names, None), "normal.conf offense.conf");
        assert_eq!(picked(names, Some("a")), "a-normal.conf a-setplay-our.conf");
    }
}
