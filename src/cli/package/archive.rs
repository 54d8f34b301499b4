//! The archive that the league's Docker runner takes.

use std::io;
use std::time::SystemTime;

/// The name of the archive and of its one directory, which the runner also gives the team's image.
/// Docker allows no capitals there, and the runner splits the names of mixed teams at `_`.
pub fn image_name(team_name: &str) -> String {
    let words = team_name.split(|it: char| !it.is_ascii_alphanumeric()).filter(|it| !it.is_empty());
    let name = Vec::from_iter(words).join("-").to_ascii_lowercase();
    if name.is_empty() { "team".into() } else { name }
}

/// A tar of the files under `directory`, not yet gzipped. Anybody may read them, since the runner
/// copies them as one user and plays as another.
pub fn tar(directory: &str, files: &[PackedFile]) -> io::Result<Vec<u8>> {
    let now_s = SystemTime::UNIX_EPOCH.elapsed().map_or(0, |age| age.as_secs());
    let mut archive = tar::Builder::new(Vec::new());
    let mut append = |kind, name: &str, bytes: &[u8], mode| {
        let mut header = tar::Header::new_gnu();
        header.set_entry_type(kind);
        header.set_size(bytes.len() as u64);
        header.set_mode(mode);
        header.set_mtime(now_s);
        header.set_uid(0);
        header.set_gid(0);
        archive.append_data(&mut header, format!("{directory}/{name}"), bytes)
    };
    let mut directories = Vec::new();
    for PackedFile { name, bytes, mode } in files {
        let above = name.match_indices('/').map(|(end, _)| &name[..=end]);
        for above in [""].into_iter().chain(above) {
            if !directories.contains(&above) {
                directories.push(above);
                append(tar::EntryType::Directory, above, &[], RUNNABLE)?;
            }
        }
        append(tar::EntryType::Regular, name, bytes, *mode)?;
    }
    archive.into_inner()
}

#[test]
fn every_team_name_gives_a_name_that_docker_takes() {
    assert_eq!(["Reds", "-FC_Reds+2", "__"].map(image_name), ["reds", "fc-reds-2", "team"]);
}

/// The organisers' account runs the team through its group, whatever the umask was here.
pub const RUNNABLE: u32 = 0o755;

pub const READABLE: u32 = 0o644;

pub struct PackedFile {
    /// From the package's directory.
    pub name: String,
    pub bytes: Vec<u8>,
    pub mode: u32,
}

impl PackedFile {
    pub fn new(name: impl Into<String>, bytes: impl Into<Vec<u8>>, mode: u32) -> Self {
        Self { name: name.into(), bytes: bytes.into(), mode }
    }
}
