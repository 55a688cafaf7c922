//! A machine with a display that lacks Vulkan, or any graphics driver.

use std::{fs, process::Command};

use crate::{
    WORLD,
    driver::{Window, start_display},
};

#[test]
#[ignore = "needs Xvfb"]
fn with_no_adapter_it_says_what_to_install_and_keeps_the_last_recording() {
    let (folder, (_server, display)) = (tempfile::tempdir().unwrap(), start_display());
    let run = |flags: &str| {
        let mut program = Command::new(env!("CARGO_BIN_EXE_tidepool"));
        program.args(flags.split(' ')).env("DISPLAY", &display);
        program.envs(["TMPDIR", "XDG_RUNTIME_DIR", "XDG_DATA_HOME"].map(|name| (name, folder.path())));
        let no_driver = folder.path().join("no-driver.json");
        program
            .envs(
                ["VK_DRIVER_FILES", "VK_ICD_FILENAMES", "__EGL_VENDOR_LIBRARY_FILENAMES"]
                    .map(|name| (name, &no_driver)),
            )
            .output()
            .unwrap()
    };
    assert!(run(&format!("--headless {WORLD} --cycles 3")).status.success());
    let last_run = || fs::read(folder.path().join("protozoa_last.pzr")).unwrap();
    let before = last_run();

    for flags in [WORLD, "--resume"] {
        let output = run(flags);
        let said = String::from_utf8(output.stderr).unwrap();
        assert_eq!(output.status.code(), Some(1), "{said}");
        assert!(said.contains("error: the window cannot be shown: no graphics adapter"), "{said}");
        assert!(said.contains("mesa-vulkan-drivers") && said.contains("--headless"), "{said}");
        assert!(last_run() == before && !said.contains("panicked"), "{said}");
    }
}

#[test]
#[ignore = "needs Xvfb"]
fn without_vulkan_opengl_draws_the_world() {
    let folder = tempfile::tempdir().unwrap();
    let no_vulkan = ["VK_DRIVER_FILES", "VK_ICD_FILENAMES"].map(|name| (name, "/no-driver.json"));
    let flags = format!("{WORLD} --set protozoa.founders=0 --set food.initial=0 --cycles 0 --no-record");
    let mut window = Window::open_with(folder.path(), &flags, &no_vulkan);
    let middle = window.within("canvas", [0.5, 0.4]);
    window.wait_for_pixel(middle, 0, |[red, _, blue]| blue > red + 8 && blue < 120);
    window.key("t");
    window.wait_for_pixel(middle, 0, |rgb| rgb.iter().all(|&it| it > 190));
    window.key("Up");
    window.wait_for("another speed", |status| status["speed"] == "32×");
    assert_eq!(window.close().0, Some(0));
}
