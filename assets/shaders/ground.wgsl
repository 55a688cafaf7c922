// The water, the land and their light. All colours are sRGB until the end.
// crates/art/src/terrain/gack.rs describes the field of Gack, and paints it without the light.

#import bevy_sprite::mesh2d_vertex_output::VertexOutput

struct Conditions {
    colours: array<vec4<f32>, 9>,
    has: vec4<f32>,
    size: vec2<f32>,
    time: f32,
    pixels_per_cell: f32,
    is_light: vec4<f32>,
}

@group(#{MATERIAL_BIND_GROUP}) @binding(0) var<uniform> conditions: Conditions;
@group(#{MATERIAL_BIND_GROUP}) @binding(1) var water: texture_2d<f32>;
@group(#{MATERIAL_BIND_GROUP}) @binding(2) var water_sampler: sampler;
@group(#{MATERIAL_BIND_GROUP}) @binding(3) var gack: texture_2d<f32>;
@group(#{MATERIAL_BIND_GROUP}) @binding(4) var gack_sampler: sampler;
@group(#{MATERIAL_BIND_GROUP}) @binding(5) var overlay: texture_2d<f32>;
@group(#{MATERIAL_BIND_GROUP}) @binding(6) var overlay_sampler: sampler;
@group(#{MATERIAL_BIND_GROUP}) @binding(7) var specks: texture_2d<f32>;
@group(#{MATERIAL_BIND_GROUP}) @binding(8) var noise: texture_2d<f32>;
@group(#{MATERIAL_BIND_GROUP}) @binding(9) var noise_sampler: sampler;

// The noise, with a tile of about so many cells. A whole number of them span the world, so its seam never shows.
fn noise_at(uv: vec2<f32>, cells: f32, drift: vec2<f32>) -> vec4<f32> {
    return textureSampleLevel(noise, noise_sampler, uv * max(round(conditions.size / cells), vec2(1.0)) + drift, 0.0);
}

// One sort of Gack over `below`. `field` is a half at its shore.
fn lay(below: vec3<f32>, field: f32, depth: f32, shore: vec4<f32>, shallow: vec4<f32>, deep: vec4<f32>) -> vec3<f32> {
    let colour = mix(shore, mix(shallow, deep, depth), smoothstep(0.5, 0.64, field));
    return mix(below, colour.rgb, colour.a * smoothstep(0.45, 0.52, field));
}

@fragment
fn fragment(in: VertexOutput) -> @location(0) vec4<f32> {
    let time = conditions.time;
    // `w` is 1. For a branch on a uniform alone, Mesa's software driver compiles the shader again in every frame, and leaks it.
    let has = conditions.has * in.position.w;
    let uv = vec2(in.world_position.x, conditions.size.y - in.world_position.y) / conditions.size;
    // From afar, fine detail would only shimmer.
    let near = smoothstep(2.0, 9.0, conditions.pixels_per_cell);
    let still = noise_at(uv, 22.0, vec2(0.0));
    // No contour follows the grid, though every cell keeps its middle.
    let bent = uv + (still.gb - 0.5) * 0.5 / conditions.size;
    var colour = textureSampleLevel(water, water_sampler, bent, 0.0).rgb;
    let grain = (still.a - 0.5) * near;
    let is_dark = 1.0 - conditions.is_light.x;
    var wet = 1.0 - has.w;
    var sun = 0.55;

    if has.w > 0.5 {
        colour *= 1.0 + mix(0.05, 0.3, is_dark) * (grain + 0.6 * (still.g - 0.5));
    } else {
        // Open water has deeps and shoals.
        colour += is_dark * vec3(0.0, 0.05, 0.085) * (0.35 + noise_at(uv, 110.0, vec2(time * 0.002)).g);
    }
    if has.x > 0.5 {
        let field = textureSampleLevel(gack, gack_sampler, bent, 0.0);
        let dunes = 1.0 + 0.12 * grain + 0.035 * near * sin((in.world_position.y + 5.0 * still.b) * 3.14159);
        let dry = vec4(vec3(dunes), 1.0);
        colour = lay(colour, field.g, field.a, conditions.colours[3], conditions.colours[4] * dry, conditions.colours[5] * dry);
        let sore = vec4(vec3(0.88 + 0.3 * still.r + 0.06 * sin(time * 2.0 + 9.0 * still.g)), 1.0);
        colour = lay(colour, field.b, field.a, conditions.colours[6], conditions.colours[7] * sore, conditions.colours[8] * sore);
        // A damp bank, and the water lapping at it.
        colour *= 1.0 - 0.25 * is_dark * smoothstep(0.1, 0.45, field.r);
        let lap = field.r + 0.02 * near * sin(time * 1.6 + 14.0 * still.g);
        colour = lay(colour, lap, field.a, conditions.colours[0], conditions.colours[1], conditions.colours[2]);
        wet = max(wet, smoothstep(0.5, 0.7, lap));
        sun = 1.3 - field.a;
    }
    if wet > 0.0 {
        let one = noise_at(uv, 30.0, vec2(0.011, 0.006) * time);
        let other = noise_at(uv, 19.0, vec2(-0.008, 0.012) * time + (one.gb - 0.5) * 0.05);
        let light = 0.16 * (one.r + other.r) + one.r * other.r;
        colour += wet * sun * (0.25 + 0.75 * near) * light * mix(vec3(0.06), vec3(0.1, 0.2, 0.22), is_dark);
    }
    if has.y > 0.5 {
        let scent = textureSampleLevel(overlay, overlay_sampler, uv, 0.0);
        colour = mix(colour, scent.rgb, scent.a);
    }
    if has.z > 0.5 {
        let speck = textureLoad(specks, vec2<i32>(fract(uv) * vec2<f32>(textureDimensions(specks))), 0);
        colour = mix(colour, speck.rgb, speck.a);
    }
    let rgb = saturate(colour);
    return vec4(rgb * (rgb * (rgb * 0.305306 + 0.682171) + 0.012523), 1.0);
}
