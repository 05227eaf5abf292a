package graph

import (
	"math"

	"google.golang.org/protobuf/encoding/protowire"
)

// message is an encoded protobuf message. The field numbers in this file are those of onnx.proto.
type message []byte

func (m message) int(field protowire.Number, v int64) message {
	return protowire.AppendVarint(protowire.AppendTag(m, field, protowire.VarintType), uint64(v))
}

func (m message) float(field protowire.Number, v float32) message {
	return protowire.AppendFixed32(protowire.AppendTag(m, field, protowire.Fixed32Type), math.Float32bits(v))
}

func (m message) bytes(field protowire.Number, v []byte) message {
	return protowire.AppendBytes(protowire.AppendTag(m, field, protowire.BytesType), v)
}

func (m message) text(field protowire.Number, v string) message { return m.bytes(field, []byte(v)) }

// elementType is TensorProto.DataType.
type elementType int64

const (
	typeFloat32 elementType = 1
	typeUint8   elementType = 2
	typeInt8    elementType = 3
	typeInt64   elementType = 7
	typeFloat16 elementType = 10
)

// attribute is an AttributeProto.
type attribute message

func floatAttr(name string, v float32) attribute {
	return attribute(message{}.text(1, name).float(2, v).int(20, 1))
}

func intAttr(name string, v int) attribute {
	return attribute(message{}.text(1, name).int(3, int64(v)).int(20, 2))
}

func intsAttr(name string, values ...int64) attribute {
	m := message{}.text(1, name).int(20, 7)
	for _, v := range values {
		m = m.int(8, v)
	}
	return attribute(m)
}

func nodeProto(domain, op string, inputs, outputs []value, attrs []attribute) message {
	m := message{}.text(4, op).text(7, domain)
	for _, in := range inputs {
		m = m.text(1, string(in))
	}
	for _, out := range outputs {
		m = m.text(2, string(out))
	}
	for _, a := range attrs {
		m = m.bytes(5, a)
	}
	return m
}

// tensorProto describes a tensor; withData or withExternalData completes it.
func tensorProto(name value, t elementType, shape []int) message {
	m := message{}.text(8, string(name)).int(2, int64(t))
	for _, n := range shape {
		m = m.int(1, int64(n))
	}
	return m
}

func (m message) withData(data []byte) message { return m.bytes(9, data) }

func (m message) withExternalData(file, offset, length string) message {
	for _, entry := range [][2]string{{"location", file}, {"offset", offset}, {"length", length}} {
		m = m.bytes(13, message{}.text(1, entry[0]).text(2, entry[1]))
	}
	return m.int(14, 1)
}

// valueInfoProto describes an input or output whose dimensions are known by name only.
func valueInfoProto(name value, t elementType, dims ...string) message {
	var shape message
	for _, d := range dims {
		shape = shape.bytes(1, message{}.text(2, d))
	}
	tensorType := message{}.int(1, int64(t)).bytes(2, shape)
	return message{}.text(1, string(name)).bytes(2, message{}.bytes(1, tensorType))
}

// The repeated fields of GraphProto.
const (
	graphNode        = 1
	graphInitializer = 5
	graphInput       = 11
	graphOutput      = 12
)

// microsoft is the domain of ONNX Runtime's own fused operators.
const microsoft = "com.microsoft"

func modelProto(graph message) message {
	const irVersion, opset = 8, 17
	return message{}.int(1, irVersion).text(2, "factflow").bytes(7, graph.text(2, "main")).
		bytes(8, message{}.text(1, "").int(2, opset)).
		bytes(8, message{}.text(1, microsoft).int(2, 1))
}
