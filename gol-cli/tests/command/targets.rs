//! What `-o` may name: links, other people's files, and places that cannot be written.

use std::os::unix::fs::{MetadataExt, PermissionsExt, chown, symlink};

use crate::{Desk, outcome};

#[test]
fn a_target_that_cannot_be_written_is_refused_before_the_work() {
    let desk = Desk::new();
    std::fs::create_dir(desk.path("locked")).unwrap();
    std::fs::set_permissions(desk.path("locked"), PermissionsExt::from_mode(0o555)).unwrap();
    // Root may write in that folder, but nobody may in this one.
    let locked = if std::fs::write(desk.path("locked/probe"), "").is_ok() {
        "/proc"
    } else {
        "locked"
    };
    for (command, extension) in [
        ("run gosper-gun --backend tile -g 1e15", "rle"),
        ("render gosper-gun --backend tile -g 1e15", "png"),
        ("census --soups 1e15", "json"),
    ] {
        symlink(
            format!("absent/x.{extension}"),
            desk.path(&format!("astray.{extension}")),
        )
        .unwrap();
        let _socket =
            std::os::unix::net::UnixListener::bind(desk.path(&format!("socket.{extension}")))
                .unwrap();
        for stem in [
            &format!("{locked}/x"),
            &"x".repeat(300),
            "absent/x",
            "astray",
            "socket",
        ] {
            let (code, output, errors) = desk.run(&format!("{command} -o {stem}.{extension}"));
            assert!(
                code == 1 && output.is_empty() && errors.contains(stem),
                "{command}: {errors}"
            );
        }
    }
}

#[test]
fn a_link_is_written_through_even_if_it_leads_nowhere_yet() {
    let desk = Desk::new();
    symlink("second.rle", desk.path("first.rle"))
        .and_then(|()| symlink("real.rle", desk.path("second.rle")))
        .unwrap();
    desk.text("convert glider first.rle");
    assert!(desk.path("first.rle").is_symlink() && desk.path("second.rle").is_symlink());
    assert!(desk.read("real.rle").ends_with("bo$2bo$3o!\n"));
}

#[test]
fn a_link_to_standard_output_adds_to_the_log_that_it_goes_to() {
    let desk = Desk::new();
    symlink("/dev/stdout", desk.path("out.rle")).unwrap();
    desk.write("log", "earlier\n");
    assert!(
        desk.in_shell("exec >>log", "convert glider out.rle")
            .status()
            .unwrap()
            .success()
    );
    assert_eq!(
        desk.read("log"),
        "earlier\n#N glider\nx = 3, y = 3, rule = B3/S23\nbo$2bo$3o!\n"
    );
}

#[test]
fn a_file_keeps_its_owner_and_permissions() {
    let desk = Desk::new();
    desk.write("theirs.rle", "old");
    std::fs::set_permissions(desk.path("theirs.rle"), PermissionsExt::from_mode(0o640)).unwrap();
    // Only root can give it away. For anyone else, the permissions are what is tested.
    let _ = chown(desk.path("theirs.rle"), Some(4321), Some(8765));
    let identity = || {
        desk.path("theirs.rle")
            .metadata()
            .map(|file| (file.uid(), file.gid(), file.mode()))
            .unwrap()
    };
    let before = identity();
    desk.text("convert glider theirs.rle");
    assert!(identity() == before && desk.read("theirs.rle") != "old");
}

#[test]
fn what_is_written_beside_a_private_file_is_private_from_the_start() {
    let desk = Desk::new();
    desk.write("private.rle.gz", "old");
    std::fs::set_permissions(
        desk.path("private.rle.gz"),
        PermissionsExt::from_mode(0o600),
    )
    .unwrap();
    let mut child = desk
        .in_shell("umask 0", "run gosper-gun -g 1e9 -o private.rle.gz")
        .spawn()
        .unwrap();
    crate::await_that(|| {
        let mut modes = desk
            .names()
            .into_iter()
            .filter_map(|name| Some(desk.path(&name).metadata().ok()?.mode()));
        assert!(modes.all(|mode| mode & 0o077 == 0));
        desk.is_saving()
    });
    child.kill().unwrap();
    child.wait().unwrap();
}

#[test]
#[cfg(target_os = "linux")]
#[ignore = "needs setfacl, and a file system with access control lists"]
fn a_file_keeps_its_access_control_list_and_gains_none_from_its_folder() {
    let desk = Desk::new();
    let shell = |line: &str| outcome(desk.in_shell(line, "patterns >/dev/null").output().unwrap());
    assert_eq!(
        shell(
            "echo | tee listed.rle plain.rle; chmod 600 listed.rle; setfacl -m u:4321:r listed.rle"
        )
        .0,
        0
    );
    assert_eq!(shell("setfacl -d -m u:8765:rw .").0, 0);
    let before = shell("getfacl listed.rle plain.rle");
    desk.text("convert glider listed.rle");
    desk.text("convert glider plain.rle");
    assert!(before.1.contains("user:4321:r--") && shell("getfacl listed.rle plain.rle") == before);
}

#[test]
fn a_limit_on_file_size_is_an_error_that_leaves_nothing() {
    let desk = Desk::new();
    let (code, _, errors) = outcome(
        desk.in_shell("ulimit -f 10", "soup 500x500 -o big.rle")
            .output()
            .unwrap(),
    );
    assert!(
        code == 1 && errors.contains("too large") && desk.names().is_empty(),
        "{errors}"
    );
}
