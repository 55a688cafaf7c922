//! What a window needs of each operating system.

use crate::failure::Failure;

const ADVICE: &str = if cfg!(windows) {
    "It needs DirectX 12 or Vulkan. Update the graphics driver, or set WGPU_BACKEND to dx12 or to vulkan."
} else if cfg!(target_vendor = "apple") {
    "It needs Metal, which some virtual machines lack."
} else {
    "It needs a Vulkan driver and libxkbcommon-x11. With no GPU, Mesa's software driver will do:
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
    x11rb::connect(None).is_err().then(|| match std::env::var_os("WAYLAND_DISPLAY") {
        Some(name) if !name.is_empty() => "the display is Wayland, and the window needs XWayland",
        _ => "no display was found",
    })
}

/// These systems always have a desktop, but a remote shell cannot see it.
#[cfg(not(all(unix, not(target_vendor = "apple"))))]
pub fn lack_of_display() -> Option<&'static str> {
    std::env::var_os("SSH_CONNECTION").map(|_| "no display was found over SSH")
}
