// Each square of the mesh is a capsule, drawn by its distance, or a sprite of the atlas.
// crates/view/src/drawing/shapes.rs says how they are packed.

#import bevy_sprite::mesh2d_view_bindings::view

struct Conditions {
    slots: vec2<f32>,
    time: f32,
    pixels_per_cell: f32,
}

@group(#{MATERIAL_BIND_GROUP}) @binding(0) var<uniform> conditions: Conditions;
@group(#{MATERIAL_BIND_GROUP}) @binding(1) var list: texture_2d<u32>;
@group(#{MATERIAL_BIND_GROUP}) @binding(2) var atlas: texture_2d<f32>;
@group(#{MATERIAL_BIND_GROUP}) @binding(3) var atlas_sampler: sampler;

const ROW: u32 = 1024u;
const SWAYS: u32 = 65536u;
// In pixels. A smaller shape would flicker.
const THINNEST: f32 = 0.6;

struct Corner {
    @builtin(position) position: vec4<f32>,
    // In the atlas, or in pixels along a capsule and across it.
    @location(0) point: vec2<f32>,
    @location(1) colour: vec4<f32>,
    // A capsule's length and radii in pixels, and 0. A sprite's has its level of detail, and 1.
    @location(2) form: vec4<f32>,
}

@vertex
fn vertex(@location(0) corner: vec3<f32>) -> Corner {
    let index = u32(corner.z);
    let texel = vec2<i32>(i32(index % ROW) * 2, i32(index / ROW));
    let first = bitcast<vec4<f32>>(textureLoad(list, texel, 0));
    let second = textureLoad(list, texel + vec2(1, 0), 0);
    let scale = conditions.pixels_per_cell;

    var out: Corner;
    out.colour = vec4<f32>((vec4(second.z) >> vec4(0u, 8u, 16u, 24u)) & vec4(255u)) / 255.0;
    var place = first.xy;
    if out.colour.a == 0.0 {
        // It has no area.
    } else if second.w == 0u {
        let radii = max(bitcast<vec2<f32>>(second.xy) * scale, vec2(THINNEST));
        let way = (first.zw - first.xy) * scale;
        let span = length(way);
        let along = select(vec2(1.0, 0.0), way / max(span, 1e-3), span > 1e-3);
        let reach = max(radii.x, radii.y) + 0.6;
        out.point = vec2(select(-reach, span + reach, corner.x > 0.0), corner.y * reach);
        out.form = vec4(span, radii, 0.0);
        place += (along * out.point.x + vec2(-along.y, along.x) * out.point.y) / scale;
    } else {
        let slot = f32((second.w & (SWAYS - 1u)) - 1u);
        let cell = vec2(slot % conditions.slots.x, floor(slot / conditions.slots.x));
        out.point = (cell + 0.5 + vec2(0.5, -0.5) * corner.xy) / conditions.slots;
        out.form = vec4(log2(64.0 / (length(first.zw) * scale)) - 0.4, 0.0, 0.0, 1.0);
        let right = vec2(first.w, -first.z);
        // Gusts run across a meadow.
        let wind = sin(conditions.time * 1.7 + first.x * 0.45 + first.y * 0.2) * (0.6 + 0.4 * sin(conditions.time * 0.5 + first.y * 0.13));
        let lean = select(0.0, 0.16 * wind * (corner.y + 1.0), (second.w & SWAYS) != 0u);
        place += right * (corner.x + lean) + first.zw * corner.y;
    }
    out.position = view.clip_from_world * vec4(place, 1.0, 1.0);
    return out;
}

// How far a point is outside a capsule that tapers.
fn outside(point: vec2<f32>, span: f32, radii: vec2<f32>) -> f32 {
    let slope = clamp((radii.x - radii.y) / max(span, 1e-3), -0.999, 0.999);
    let share = clamp((point.x - abs(point.y) * slope * inverseSqrt(1.0 - slope * slope)) / max(span, 1e-3), 0.0, 1.0);
    return length(point - vec2(share * span, 0.0)) - mix(radii.x, radii.y, share);
}

@fragment
fn fragment(in: Corner) -> @location(0) vec4<f32> {
    var colour = in.colour;
    if in.form.w > 0.5 {
        let ink = textureSampleLevel(atlas, atlas_sampler, in.point, in.form.x);
        colour = vec4((colour.rgb * (ink.r - ink.g) + ink.g) / max(ink.b, 0.004), colour.a * ink.b);
    } else {
        colour.a *= saturate(0.5 - outside(in.point, in.form.x, in.form.yz));
    }
    let rgb = saturate(colour.rgb);
    // Close to the curve from sRGB to linear light, and far cheaper on a software driver.
    return vec4(rgb * (rgb * (rgb * 0.305306 + 0.682171) + 0.012523), colour.a);
}
