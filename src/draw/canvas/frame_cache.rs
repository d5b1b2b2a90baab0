//! A picture kept in a texture. A window must be painted on every frame, and a copy is the cheapest way.

use macroquad::math::{UVec2, Vec2};
use macroquad::miniquad::{
    BufferId, BufferLayout, BufferSource, BufferType, BufferUsage, FilterMode, PassAction, Pipeline,
    RenderPass, RenderingBackend, ShaderMeta, ShaderSource, TextureParams, UniformBlockLayout,
    VertexAttribute, VertexFormat,
};

const VERTEX: &str = "#version 100
attribute vec2 corner;
varying highp vec2 place;
void main() {
    gl_Position = vec4(corner * 2.0 - 1.0, 0.0, 1.0);
    place = corner;
}";

const FRAGMENT: &str = "#version 100
varying highp vec2 place;
uniform sampler2D picture;
void main() {
    gl_FragColor = texture2D(picture, place);
}";

pub struct FrameCache {
    pipeline: Pipeline,
    corners: BufferId,
    indices: BufferId,
    target: Option<(RenderPass, UVec2)>,
}

impl FrameCache {
    pub fn new(gl: &mut dyn RenderingBackend) -> Self {
        let meta =
            ShaderMeta { images: vec!["picture".into()], uniforms: UniformBlockLayout { uniforms: vec![] } };
        let shader = gl
            .new_shader(ShaderSource::Glsl { vertex: VERTEX, fragment: FRAGMENT }, meta)
            .expect("the shaders are plain GLSL ES 1.00");
        let attributes = [VertexAttribute::new("corner", VertexFormat::Float2)];
        let pipeline = gl.new_pipeline(&[BufferLayout::default()], &attributes, shader, Default::default());
        let mut buffer = |kind, data| gl.new_buffer(kind, BufferUsage::Immutable, data);
        Self {
            pipeline,
            corners: buffer(
                BufferType::VertexBuffer,
                BufferSource::slice(&[Vec2::ZERO, Vec2::X, Vec2::ONE, Vec2::Y]),
            ),
            indices: buffer(BufferType::IndexBuffer, BufferSource::slice(&[0u16, 1, 2, 0, 2, 3])),
            target: None,
        }
    }

    /// Where to draw a picture of `size` pixels.
    pub fn target(&mut self, gl: &mut dyn RenderingBackend, size: UVec2) -> RenderPass {
        if let Some((old, _)) = self.target.take_if(|target| target.1 != size) {
            // Deleting a pass deletes its texture too.
            gl.delete_render_pass(old);
        }
        let make = || {
            let texture = gl.new_render_texture(TextureParams {
                width: size.x,
                height: size.y,
                min_filter: FilterMode::Nearest,
                mag_filter: FilterMode::Nearest,
                ..Default::default()
            });
            (gl.new_render_pass(texture, None), size)
        };
        self.target.get_or_insert_with(make).0
    }

    /// Copies the picture to the window.
    pub fn show(&self, gl: &mut dyn RenderingBackend) {
        let Some((pass, _)) = self.target else { return };
        let picture = gl.render_pass_texture(pass);
        gl.begin_default_pass(PassAction::Nothing);
        gl.apply_pipeline(&self.pipeline);
        gl.apply_bindings_from_slice(&[self.corners], self.indices, &[picture]);
        gl.draw(0, 6, 1);
        gl.end_render_pass();
    }
}
