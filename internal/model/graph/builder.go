package graph

import (
	"cmp"
	"encoding/binary"
	"io"
	"strconv"
	"strings"

	"github.com/x448/float16"
)

// value names a tensor in the graph. The empty value is an optional input left out.
type value string

// builder collects a graph's nodes and streams its weights to a file. The first error sticks, so that
// model code can read like a diagram.
type builder struct {
	graph   message
	names   int
	weights io.Writer
	written int
	real    elementType // of real numbers: typeFloat32 or typeFloat16
	err     error
}

func (b *builder) fail(err error) { b.err = cmp.Or(b.err, err) }

func (b *builder) name() value {
	b.names++
	return value("v" + strconv.Itoa(b.names))
}

func (b *builder) input(name value) value { return b.inputOf(name, typeInt64, "batch", "tokens") }

// inputOf adds an input. The runtime takes dimensions of one name to be equal.
func (b *builder) inputOf(name value, t elementType, dims ...string) value {
	b.graph = b.graph.bytes(graphInput, valueInfoProto(name, t, dims...))
	return name
}

func (b *builder) output(name, v value, dims ...string) {
	b.outputOf(name, "Cast", []value{v}, []attribute{intAttr("to", int(typeFloat32))}, dims...)
}

// outputOf has an operator write straight into an output, which spares a large one a copy.
func (b *builder) outputOf(name value, op string, inputs []value, attrs []attribute, dims ...string) {
	b.graph = b.graph.bytes(graphNode, nodeProto("", op, inputs, []value{name}, attrs))
	b.graph = b.graph.bytes(graphOutput, valueInfoProto(name, typeFloat32, dims...))
}

// ops adds a node with n outputs. An operator from ONNX Runtime's own set is written "ms.Name".
func (b *builder) ops(n int, op string, inputs []value, attrs ...attribute) []value {
	outputs := make([]value, n)
	for i := range outputs {
		outputs[i] = b.name()
	}
	domain := ""
	if name, ok := strings.CutPrefix(op, "ms."); ok {
		domain, op = microsoft, name
	}
	b.graph = b.graph.bytes(graphNode, nodeProto(domain, op, inputs, outputs, attrs))
	return outputs
}

func (b *builder) op(op string, inputs ...value) value { return b.ops(1, op, inputs)[0] }

func (b *builder) opWith(op string, attr attribute, inputs ...value) value {
	return b.ops(1, op, inputs, attr)[0]
}

// constant adds a tensor. Large ones go to the weights file, from which the runtime maps them into
// memory, so rows of an embedding table that no text uses cost nothing.
func (b *builder) constant(t elementType, data []byte, shape ...int) value {
	const inlineLimit, alignment = 16 << 10, 4096
	name := b.name()
	proto := tensorProto(name, t, shape)
	if len(data) <= inlineLimit {
		proto = proto.withData(data)
	} else {
		proto = proto.withExternalData(weightsFile, strconv.Itoa(b.written), strconv.Itoa(len(data)))
		for _, part := range [][]byte{data, make([]byte, -len(data)&(alignment-1))} {
			n, err := b.weights.Write(part)
			b.fail(err)
			b.written += n
		}
	}
	b.graph = b.graph.bytes(graphInitializer, proto)
	return name
}

func (b *builder) floats(data []float32, shape ...int) value {
	if b.real == typeFloat32 {
		return b.constant(typeFloat32, b.encode(data), shape...)
	}
	halves := make([]uint16, len(data))
	for i, v := range data {
		halves[i] = float16.Fromfloat32(v).Bits()
	}
	return b.constant(typeFloat16, b.encode(halves), shape...)
}

func (b *builder) vector(data []float32) value { return b.floats(data, len(data)) }

func (b *builder) ints(data ...int) value {
	wide := make([]int64, len(data))
	for i, v := range data {
		wide[i] = int64(v)
	}
	return b.constant(typeInt64, b.encode(wide), len(data))
}

func (b *builder) encode(data any) []byte {
	raw, err := binary.Append(nil, binary.LittleEndian, data)
	b.fail(err)
	return raw
}

// reshape keeps the dimensions given as 0 and infers the one given as -1.
func (b *builder) reshape(x value, shape ...int) value { return b.op("Reshape", x, b.ints(shape...)) }

func (b *builder) transpose(x value, perm ...int64) value {
	return b.opWith("Transpose", intsAttr("perm", perm...), x)
}

func (b *builder) slice(x value, axis int, start, end value) value {
	return b.op("Slice", x, start, end, b.ints(axis))
}

func (b *builder) gather(table value, axis int, indices value) value {
	return b.opWith("Gather", intAttr("axis", axis), table, indices)
}

// size returns the length of one of x's axes, as a list of one.
func (b *builder) size(x value, axis int) value {
	return b.slice(b.op("Shape", x), 0, b.ints(axis), b.ints(axis+1))
}

// toFloat casts x to the graph's type of real numbers.
func (b *builder) toFloat(x value) value { return b.opWith("Cast", intAttr("to", int(b.real)), x) }

// dot multiplies x by the transpose of y's last two axes.
func (b *builder) dot(x, y value) value {
	return b.opWith("ms.FusedMatMul", intAttr("transB", 1), x, y)
}
