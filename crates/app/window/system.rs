//! What a window needs of each operating system.

use crate::failure::Failure;

const ADVICE: &str = if cfg!(windows) {
    "It needs DirectX 12 or Vulkan. Update the graphics driver, or set WGPU_BACKEND to dx12 or to vulkan."
} else if cfg!(target_vendor = "apple") {
    "It needs Metal, which some virtual machines lack."
} else {
    "It needs a Vulkan or OpenGL driver, and under X11 libxkbcommon-x11. With no GPU, Mesa's software driver will do:
  Debian, Ubuntu  sudo apt install mesa-vulkan-drivers libvulkan1 libxkbcommon-x11-0 libxcursor1 libxi6
  Fedora          sudo dnf install mesa-vulkan-drivers vulkan-loader libxkbcommon-x11 libXcursor libXi"
};

pub fn window_failure(cause: &str) -> Failure {
    Failure::Runtime(format!(
        "the window cannot be shown: {cause}\n{ADVICE}\n\
         Or run with --headless, and draw the recording with `tidepool render`, which needs no GPU."
    ))
}

#[cfg(all(unix, not(target_vendor = "apple")))]
pub fn lack_of_display() -> Option<&'static str> {
    let socket =
        |name| std::path::Path::new(&std::env::var_os("XDG_RUNTIME_DIR").unwrap_or_default()).join(name);
    // Winit takes Wayland whenever it is named.
    let has_a_display = match std::env::var_os("WAYLAND_DISPLAY").filter(|name| !name.is_empty()) {
        Some(name) => std::os::unix::net::UnixStream::connect(socket(name)).is_ok(),
        None => x11rb::connect(None).is_ok(),
    };
    (!has_a_display).then_some("no display was found")
}

/// These systems always have a desktop, but a remote shell cannot see it.
#[cfg(not(all(unix, not(target_vendor = "apple"))))]
pub fn lack_of_display() -> Option<&'static str> {
    std::env::var_os("SSH_CONNECTION").map(|_| "no display was found over SSH")
}

/// The usual font for Chinese and Japanese of Linux, Windows or macOS.
pub fn wide_font() -> Option<(Vec<u8>, u32)> {
    const NAMES: [&str; 7] = [
        "Noto Sans CJK SC",
        "Source Han Sans SC",
        "WenQuanYi Micro Hei",
        "Droid Sans Fallback",
        "Microsoft YaHei",
        "PingFang SC",
        "Hiragino Sans GB",
    ];
    let mut fonts = fontdb::Database::new();
    fonts.load_system_fonts();
    let face =
        fonts.query(&fontdb::Query { families: &NAMES.map(fontdb::Family::Name), ..Default::default() })?;
    fonts.with_face_data(face, |bytes, index| (bytes.to_vec(), index))
}
