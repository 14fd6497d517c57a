//! Tests of the paths that `gol` may be asked to write to: links, other people's files, and places
//! that cannot be written.

use std::fs;
use std::os::unix::fs::{MetadataExt, chown, symlink};
use std::os::unix::net::UnixListener;

use crate::support::{EXIT_BAD_INPUT, TestFolder, kill, run_to_end, wait_until};

/// The path of a folder in which this process cannot create a file.
fn unwritable_folder(folder: &TestFolder) -> &'static str {
    fs::create_dir(folder.path("locked")).unwrap();
    folder.set_permissions("locked", 0o555);
    // The root user can write to a read-only folder, but not even root can create a file in /proc.
    let is_writable = fs::write(folder.path("locked/probe"), "").is_ok();
    if is_writable { "/proc" } else { "locked" }
}

#[test]
fn a_target_that_cannot_be_written_is_refused_before_the_work() {
    let folder = TestFolder::new();
    let in_unwritable_folder = format!("{}/x", unwritable_folder(&folder));
    // File systems allow names of at most 255 bytes.
    let too_long = "x".repeat(300);
    // None of these commands would finish if it began its work.
    for (command, extension) in [
        ("run gosper-gun --backend tile -g 1e15", "rle"),
        ("render gosper-gun --backend tile -g 1e15", "png"),
        ("census --soups 1e15", "json"),
    ] {
        let broken_link = folder.path(&format!("broken-link.{extension}"));
        symlink(format!("absent/x.{extension}"), broken_link).unwrap();
        let _socket = UnixListener::bind(folder.path(&format!("socket.{extension}"))).unwrap();

        for stem in [
            &in_unwritable_folder,
            &too_long,
            "absent/x",
            "broken-link",
            "socket",
        ] {
            let result = folder.try_run(&format!("{command} -o {stem}.{extension}"));
            result.assert_failed(EXIT_BAD_INPUT, stem);
            result.assert_stdout_is_empty();
        }
    }
}

#[test]
fn a_link_is_followed_even_if_its_target_does_not_exist_yet() {
    let folder = TestFolder::new();
    // first.rle -> second.rle -> real.rle
    symlink("second.rle", folder.path("first.rle")).unwrap();
    symlink("real.rle", folder.path("second.rle")).unwrap();
    folder.run("convert glider first.rle");
    assert!(folder.path("first.rle").is_symlink());
    assert!(folder.path("second.rle").is_symlink());
    assert!(folder.read("real.rle").ends_with("bo$2bo$3o!\n"));
}

#[test]
fn writing_through_a_link_to_standard_output_appends_to_a_log() {
    let folder = TestFolder::new();
    symlink("/dev/stdout", folder.path("out.rle")).unwrap();
    folder.write("log", "earlier\n");
    let mut command = folder.command_with_shell_setup("exec >>log", "convert glider out.rle");
    run_to_end(&mut command).assert_succeeded();
    assert_eq!(
        folder.read("log"),
        "earlier\n#N glider\nx = 3, y = 3, rule = B3/S23\nbo$2bo$3o!\n"
    );
}

#[test]
fn a_replaced_file_keeps_its_owner_and_permissions() {
    let folder = TestFolder::new();
    let path = folder.path("theirs.rle");
    folder.write("theirs.rle", "old");
    folder.set_permissions("theirs.rle", 0o640);
    // Only root can change a file's owner. For any other user, only the permissions are tested.
    let other_user = 4321;
    let other_group = 8765;
    let _ = chown(&path, Some(other_user), Some(other_group));

    let before = path.metadata().unwrap();
    folder.run("convert glider theirs.rle");
    let after = path.metadata().unwrap();
    assert_ne!(folder.read("theirs.rle"), "old");
    assert_eq!(after.uid(), before.uid());
    assert_eq!(after.gid(), before.gid());
    assert_eq!(after.mode(), before.mode());
}

#[track_caller]
fn assert_every_file_is_private(folder: &TestFolder) {
    const GROUP_AND_OTHER_PERMISSIONS: u32 = 0o077;
    for name in folder.file_names() {
        // A temporary file may have been deleted since the folder was listed.
        if let Ok(metadata) = folder.path(&name).metadata() {
            assert_eq!(metadata.mode() & GROUP_AND_OTHER_PERMISSIONS, 0, "{name}");
        }
    }
}

#[test]
fn the_temporary_file_that_replaces_a_private_file_is_private_from_the_start() {
    let folder = TestFolder::new();
    folder.write("private.rle.gz", "old");
    folder.set_permissions("private.rle.gz", 0o600);
    let slow_save = "run gosper-gun -g 1e9 -o private.rle.gz";
    // Under `umask 0`, a new file can be read by everyone unless the program says otherwise.
    let child = folder
        .command_with_shell_setup("umask 0", slow_save)
        .spawn()
        .unwrap();
    // Check the permissions at every poll, until the temporary file has appeared.
    wait_until(|| {
        assert_every_file_is_private(&folder);
        folder.is_saving()
    });
    kill(child);
}

#[test]
#[cfg(target_os = "linux")]
#[ignore = "needs setfacl, and a file system with access control lists"]
fn a_replaced_file_keeps_its_access_control_list_and_gains_none_from_its_folder() {
    let folder = TestFolder::new();
    folder.write("listed.rle", "\n");
    folder.write("plain.rle", "\n");
    folder.set_permissions("listed.rle", 0o600);
    // User 4321 may read one of the files. User 8765 may read and write any new file in the folder.
    folder
        .try_run_script("setfacl -m u:4321:r listed.rle")
        .assert_succeeded();
    folder
        .try_run_script("setfacl -d -m u:8765:rw .")
        .assert_succeeded();
    let before = folder.try_run_script("getfacl listed.rle plain.rle");
    assert!(before.stdout.contains("user:4321:r--"));

    folder.run("convert glider listed.rle");
    folder.run("convert glider plain.rle");
    let after = folder.try_run_script("getfacl listed.rle plain.rle");
    after.assert_code(before.code);
    assert_eq!(after.stdout, before.stdout);
    assert_eq!(after.stderr, before.stderr);
}

#[test]
fn a_limit_on_file_size_is_an_error_that_leaves_no_file() {
    let folder = TestFolder::new();
    let limit_file_size = "ulimit -f 10";
    let mut command = folder.command_with_shell_setup(limit_file_size, "soup 500x500 -o big.rle");
    run_to_end(&mut command).assert_failed(EXIT_BAD_INPUT, "too large");
    assert!(folder.file_names().is_empty());
}
