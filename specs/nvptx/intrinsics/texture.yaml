# Textures and surfaces. A handle is a 64-bit number.
format: 1

features:
  cube_gradients: {ptx: 4.3}

define:
  # `c` is the type of a coordinate; the layer of an array is always an integer. PTX has no vector
  # of three, so one is padded to four.
  geometries: &geometries
    1d: {suffix: 1d, axes: 1, parameters: "${c.to} x", at: "{$x}"}
    1d.array: {suffix: a1d, axes: 1, parameters: "i32 layer, ${c.to} x", at: "{$layer, $x}"}
    2d: {suffix: 2d, axes: 2, parameters: "${c.to} x, ${c.to} y", at: "{$x, $y}"}
    2d.array:
      {suffix: a2d, axes: 2, parameters: "i32 layer, ${c.to} x, ${c.to} y",
       at: "{$layer, $x, $y, $y}"}
    3d: {suffix: 3d, axes: 3, parameters: "${c.to} x, ${c.to} y, ${c.to} z", at: "{$x, $y, $z, $z}"}
    cube:
      {suffix: cube, axes: 3, parameters: "f32 x, f32 y, f32 z",
       at: "{$x, $y, $z, $z}", gradient_needs: cube_gradients}
    cube.array:
      {suffix: acube, axes: 3, parameters: "i32 layer, f32 x, f32 y, f32 z",
       at: "{$layer, $x, $y, $z}", gradient_needs: cube_gradients}
  cubes: &cubes [cube, cube.array]

  # CUDA's unified mode keeps the sampler in the texture. OpenCL's independent mode has both.
  modes: &modes
    .unified: {parameters: i64 texture, handles: $texture}
    "": {parameters: "i64 texture, i64 sampler", handles: "$texture, $sampler", needs: {ptx: 4.3}}
  texels: &texels {f32: f32, s32: i32, u32: i32}

  # A byte travels in a 16-bit register.
  elements: &elements
    i8: {type: i16, lanes: 1, suffix: b8}
    i16: {type: i16, lanes: 1, suffix: b16}
    i32: {type: i32, lanes: 1, suffix: b32}
    i64: {type: i64, lanes: 1, suffix: b64}
    v2i8: {type: i16, lanes: 2, suffix: v2.b8}
    v2i16: {type: i16, lanes: 2, suffix: v2.b16}
    v2i32: {type: i32, lanes: 2, suffix: v2.b32}
    v2i64: {type: i64, lanes: 2, suffix: v2.b64}
    v4i8: {type: i16, lanes: 4, suffix: v4.b8}
    v4i16: {type: i16, lanes: 4, suffix: v4.b16}
    v4i32: {type: i32, lanes: 4, suffix: v4.b32}
  clamps: &clamps [clamp, trap, zero]

intrinsics:
  - name: llvm.nvvm.tex${mode}.${geometry}.v4${texel}.${c}
    axes: {c: {f32: f32, s32: i32}, mode: *modes, geometry: *geometries, texel: *texels}
    except: [{c: s32, geometry: *cubes}]
    type: "{${texel.to} d[4]} (${mode.parameters}, ${geometry.parameters})"
    needs: ${mode.needs?}
    effects: reads
    emit: tex.${geometry.suffix}.v4.${texel}.${c} $d, [${mode.handles}, ${geometry.at}]

  - name: llvm.nvvm.tex${mode}.${geometry}.level.v4${texel}.${c}
    axes: {c: {f32: f32}, mode: *modes, geometry: *geometries, texel: *texels}
    type: "{${texel.to} d[4]} (${mode.parameters}, ${geometry.parameters}, reg f32 level)"
    needs: ${mode.needs?}
    effects: reads
    emit: "tex.level.${geometry.suffix}.v4.${texel}.${c}
           $d, [${mode.handles}, ${geometry.at}], $level"

  - name: llvm.nvvm.tex${mode}.${geometry}.grad.v4${texel}.${c}
    axes:
      c: {f32: f32}
      mode: *modes
      slopes:
        1: {parameters: "f32 dx, f32 dy", operands: "{$dx}, {$dy}"}
        2: {parameters: "f32 dx[2], f32 dy[2]", operands: "{$*dx}, {$*dy}"}
        3:
          parameters: f32 dx[2], f32 dxz, f32 dy[2], f32 dyz
          operands: "{$*dx, $dxz, $dxz}, {$*dy, $dyz, $dyz}"
      geometry: *geometries
      texel: *texels
    only:
      - {slopes: 1, geometry.axes: 1}
      - {slopes: 2, geometry.axes: 2}
      - {slopes: 3, geometry.axes: 3}
    type: "{${texel.to} d[4]} (${mode.parameters}, ${geometry.parameters}, ${slopes.parameters})"
    needs: {all: ["${mode.needs?}", "${geometry.gradient_needs?}"]}
    effects: reads
    emit: "tex.grad.${geometry.suffix}.v4.${texel}.${c}
           $d, [${mode.handles}, ${geometry.at}], ${slopes.operands}"

  # One channel of each of the four texels that a filter would blend.
  - name: llvm.nvvm.tld4${mode}.${channel}.2d.v4${texel}.f32
    axes: {mode: *modes, channel: [r, g, b, a], texel: *texels}
    type: "{${texel.to} d[4]} (${mode.parameters}, f32 x, f32 y)"
    needs: ${mode.needs?}
    effects: reads
    emit: "tld4.${channel}.2d.v4.${texel}.f32 $d, [${mode.handles}, {$x, $y}]"

  # Surfaces. An access out of range may trap, so even a load has an effect.

  - name: llvm.nvvm.suld.${geometry}.${t}.${clamp}
    axes: {c: {s32: i32}, geometry: *geometries, t: *elements, clamp: *clamps}
    except: [{geometry: *cubes}]
    type: ${t.type} data[${t.lanes}] (i64 surface, ${geometry.parameters})
    emit: "suld.b.${geometry.suffix}.${t.suffix}.${clamp} {$*data}, [$surface, ${geometry.at}]"

  # `b` stores bytes as they are; `p` converts 32-bit channels to the surface's format.
  - name: llvm.nvvm.sust.${kind}.${geometry}.${t}.${clamp}
    axes:
      c: {s32: i32}
      kind: {b: "", p: {needs: {ptx: 4.1}}}
      geometry: *geometries
      t: *elements
      clamp: *clamps
    except: [{geometry: *cubes}, {kind: p, t.type: [i16, i64]}, {kind: p, clamp: [clamp, zero]}]
    type: void (i64 surface, ${geometry.parameters}, ${t.type} data[${t.lanes}])
    needs: ${kind.needs?}
    emit: "sust.${kind}.${geometry.suffix}.${t.suffix}.${clamp}
           [$surface, ${geometry.at}], {$*data}"

  # Handles

  - name: llvm.nvvm.${query}.${property}
    axes:
      query: [txq, suq]
      property:
        width: {suffix: width}
        height: {suffix: height}
        depth: {suffix: depth}
        channel.order: {suffix: channel_order}
        channel.data.type: {suffix: channel_data_type}
        array.size: {suffix: array_size, needs: {ptx: 4.1}}
        num.samples: {suffix: num_samples, needs: {ptx: 4.1}}
        num.mipmap.levels: {suffix: num_mipmap_levels, needs: {ptx: 4.1}}
    except: [{query: suq, property: [num.samples, num.mipmap.levels]}]
    type: i32 (i64 handle)
    needs: ${property.needs?}
    effects: reads  # the object's descriptor, so it faults on an invalid handle
    emit: ${query}.${property.suffix}.b32 $r, [$handle]

  - name: llvm.nvvm.istypep.${kind}
    axes: {kind: {texture: texref, sampler: samplerref, surface: surfref}}
    type: i1 (reg i64 handle)
    effects: none
    emit: istypep.${kind.to} $r, $handle

  # The address of a texture, sampler or surface variable is its handle.
  - name: llvm.nvvm.texsurf.handle.internal
    type: i64 (p1 variable)
    is: (ptrtoint:i64 variable)

  - name: llvm.nvvm.texsurf.handle
    type: i64 (any metadata, p1 variable)
    is: (ptrtoint:i64 variable)
