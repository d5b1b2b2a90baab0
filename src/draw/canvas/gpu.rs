//! Sends a mesh to OpenGL. It goes straight to miniquad, whose buffers have no small limit.

use macroquad::math::Vec2;
use macroquad::miniquad::{
    BlendFactor, BlendState, BlendValue, BufferId, BufferLayout, BufferSource, BufferType, BufferUsage,
    Equation, PassAction, Pipeline, PipelineParams, RenderPass, RenderingBackend, ShaderMeta, ShaderSource,
    TextureAccess, TextureId, TextureParams, TextureSource, UniformBlockLayout, UniformDesc, UniformType,
    UniformsSource, VertexAttribute, VertexFormat,
};

use super::Atlas;
use super::mesh::{Mesh, Pass};

const VERTEX: &str = "#version 100
attribute vec2 at;
attribute vec4 given;
attribute vec4 color;
uniform vec4 projection;
varying lowp vec4 tint;
varying highp vec4 field;
void main() {
    gl_Position = vec4(at * projection.xy + projection.zw, 0.0, 1.0);
    tint = color / 255.0;
    field = given;
}";

const OPAQUE: &str = "#version 100
varying lowp vec4 tint;
void main() {
    gl_FragColor = tint;
}";

const BLENDED: &str = "#version 100
precision highp float;
varying lowp vec4 tint;
varying highp vec4 field;
void main() {
    vec2 nearest = min(field.xy, field.zw);
    gl_FragColor = tint * min(min(nearest.x, nearest.y), 1.0);
}";

const TEXTURED: &str = "#version 100
precision highp float;
varying lowp vec4 tint;
varying highp vec4 field;
uniform sampler2D atlas;
void main() {
    vec2 nearest = min(field.xy, field.zw);
    float glyph = texture2D(atlas, field.xy).a * (-8.0 - field.z) + field.w;
    gl_FragColor = tint * clamp(field.z < -4.0 ? glyph : min(nearest.x, nearest.y), 0.0, 1.0);
}";

pub struct Gpu {
    /// One for each `Pass`.
    pipelines: [Pipeline; 3],
    /// Made when the first glyph is stored.
    atlas: Option<TextureId>,
    /// A vertex and an index buffer for each draw call, so that no upload waits for an earlier draw.
    buffers: Vec<[Option<BufferId>; 2]>,
}

impl Gpu {
    pub fn new(gl: &mut dyn RenderingBackend) -> Self {
        let pipelines = [Pass::Opaque, Pass::Blended, Pass::Textured].map(|pass| pipeline(gl, pass));
        Self { pipelines, atlas: None, buffers: Vec::new() }
    }

    /// With no `target` it draws in the window, which starts each frame black.
    pub fn draw(
        &mut self,
        gl: &mut dyn RenderingBackend,
        target: Option<RenderPass>,
        mesh: &Mesh,
        atlas: &mut Atlas,
        size: Vec2,
    ) {
        if let Some((top, texels)) = atlas.take_changes() {
            let side = Atlas::SIDE as u32;
            let params = TextureParams { width: side, height: side, ..Default::default() };
            let texture = *self
                .atlas
                .get_or_insert_with(|| gl.new_texture(TextureAccess::Static, TextureSource::Empty, params));
            // One-channel textures differ between GL versions; RGBA works on all.
            let rgba: Vec<[u8; 4]> = texels.iter().map(|&texel| [texel; 4]).collect();
            let rows = (texels.len() / Atlas::SIDE) as i32;
            gl.texture_update_part(texture, 0, top as i32, side as i32, rows, rgba.as_flattened());
        }
        let projection = [2.0 / size.x, -2.0 / size.y, -1.0, 1.0];
        gl.begin_pass(
            target,
            target.map_or(PassAction::Nothing, |_| PassAction::clear_color(0.0, 0.0, 0.0, 1.0)),
        );
        for (number, batch) in mesh.batches().enumerate() {
            if number == self.buffers.len() {
                self.buffers.push([None; 2]);
            }
            let [vertices, indices] = &mut self.buffers[number];
            let vertices = upload(gl, vertices, BufferType::VertexBuffer, batch.vertices);
            let indices = upload(gl, indices, BufferType::IndexBuffer, batch.indices);
            let pass =
                if self.atlas.is_some() || batch.pass == Pass::Opaque { batch.pass } else { Pass::Blended };
            let clip = batch.clip;
            let lower = size.y - clip.bottom();
            gl.apply_pipeline(&self.pipelines[pass as usize]);
            gl.apply_scissor_rect(clip.x as i32, lower as i32, clip.w as i32, clip.h as i32);
            gl.apply_bindings_from_slice(&[vertices], indices, self.atlas.as_slice());
            gl.apply_uniforms(UniformsSource::table(&projection));
            gl.draw(0, batch.indices.len() as i32, 1);
        }
        gl.end_render_pass();
    }
}

fn pipeline(gl: &mut dyn RenderingBackend, pass: Pass) -> Pipeline {
    let textured = pass == Pass::Textured;
    let meta = ShaderMeta {
        images: textured.then(|| "atlas".into()).into_iter().collect(),
        uniforms: UniformBlockLayout { uniforms: vec![UniformDesc::new("projection", UniformType::Float4)] },
    };
    let source = ShaderSource::Glsl { vertex: VERTEX, fragment: [OPAQUE, BLENDED, TEXTURED][pass as usize] };
    let shader = gl.new_shader(source, meta).expect("the shaders are plain GLSL ES 1.00");
    let over =
        BlendState::new(Equation::Add, BlendFactor::One, BlendFactor::OneMinusValue(BlendValue::SourceAlpha));
    let attributes = [
        VertexAttribute::new("at", VertexFormat::Float2),
        VertexAttribute::new("given", VertexFormat::Float4),
        VertexAttribute::new("color", VertexFormat::Byte4),
    ];
    let params = PipelineParams { color_blend: (pass != Pass::Opaque).then_some(over), ..Default::default() };
    gl.new_pipeline(&[BufferLayout::default()], &attributes, shader, params)
}

/// Copies `data` into the buffer in `slot`, replacing one that is too small.
fn upload<T>(
    gl: &mut dyn RenderingBackend,
    slot: &mut Option<BufferId>,
    kind: BufferType,
    data: &[T],
) -> BufferId {
    if let Some(small) = slot.take_if(|buffer| gl.buffer_size(*buffer) < size_of_val(data)) {
        gl.delete_buffer(small);
    }
    let buffer = *slot.get_or_insert_with(|| {
        gl.new_buffer(kind, BufferUsage::Stream, BufferSource::empty::<T>(data.len().next_power_of_two()))
    });
    gl.buffer_update(buffer, BufferSource::slice(data));
    buffer
}
