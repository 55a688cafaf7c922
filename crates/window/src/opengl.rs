//! OpenGL, where there is no Vulkan.
//!
//! OpenGL can show a window only if it was told of the display at the start, which Bevy does not do.

use std::sync::Arc;

use bevy::{
    render::{
        renderer::{RenderAdapter, RenderAdapterInfo, RenderInstance, RenderQueue, WgpuWrapper},
        settings::{RenderCreation, WgpuSettings},
    },
    tasks::block_on,
    winit::DisplayHandleWrapper,
};
use wgpu::{Adapter, Backends, DeviceDescriptor, Instance, InstanceDescriptor};

pub(crate) fn unless_there_is_vulkan(display: &DisplayHandleWrapper) -> RenderCreation {
    let find = |backend: Backends| {
        let wanted = InstanceDescriptor::new_with_display_handle_from_env(Box::new(display.0.clone()));
        let instance = Instance::new(InstanceDescriptor { backends: wanted.backends & backend, ..wanted });
        block_on(instance.request_adapter(&Default::default())).ok().map(|adapter| (instance, adapter))
    };
    let opengl = find(Backends::VULKAN).is_none().then(|| find(Backends::GL).and_then(open)).flatten();
    opengl.unwrap_or_else(|| WgpuSettings { backends: Some(Backends::VULKAN), ..Default::default() }.into())
}

fn open((instance, adapter): (Instance, Adapter)) -> Option<RenderCreation> {
    let wanted = DeviceDescriptor { required_limits: adapter.limits(), ..Default::default() };
    let (device, queue) = block_on(adapter.request_device(&wanted)).ok()?;
    Some(RenderCreation::manual(
        device.into(),
        RenderQueue(Arc::new(WgpuWrapper::new(queue))),
        RenderAdapterInfo(WgpuWrapper::new(adapter.get_info())),
        RenderAdapter(Arc::new(WgpuWrapper::new(adapter))),
        RenderInstance(Arc::new(WgpuWrapper::new(instance))),
    ))
}
