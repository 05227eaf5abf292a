package paths

import (
	"encoding/json"
	"reflect"
)

// Learn takes note of the paths that a value names.
func (n *Names) Learn(value any) {
	n.learn(func(visit rewriter) { rewriteValue(reflect.ValueOf(&value).Elem(), "", visit) })
}

// Hide returns a copy of a value without the paths that it names or that n knows of. The value may not refer to itself.
func Hide[T any](n *Names, value T) T {
	n.Learn(value)
	rewriteValue(reflect.ValueOf(&value).Elem(), "", n.hide)
	return value
}

// rewriteValue rewrites the exported strings of v, which lies in the given field. It copies what v points to before it
// changes that, since others may share it.
func rewriteValue(v reflect.Value, field string, rewrite rewriter) {
	if v.Kind() == reflect.Struct {
		for i := range v.NumField() {
			about := v.Type().Field(i)
			if about.IsExported() || about.Anonymous {
				rewriteValue(v.Field(i), fieldName(about.Name), rewrite)
			}
		}
		return
	}
	if !v.CanSet() || v.IsZero() {
		return
	}
	switch v.Kind() {
	case reflect.String:
		v.SetString(rewrite(field, v.String()))
	case reflect.Pointer:
		v.Set(rewrittenCopy(v.Elem(), field, rewrite).Addr())
	case reflect.Interface:
		v.Set(rewrittenCopy(v.Elem(), field, rewrite))
	case reflect.Slice:
		rewriteSlice(v, field, rewrite)
	case reflect.Map:
		rewriteMap(v, rewrite)
	}
}

func rewrittenCopy(v reflect.Value, field string, rewrite rewriter) reflect.Value {
	copied := reflect.New(v.Type()).Elem()
	copied.Set(v)
	rewriteValue(copied, field, rewrite)
	return copied
}

func rewriteSlice(v reflect.Value, field string, rewrite rewriter) {
	if v.Type() == reflect.TypeFor[json.RawMessage]() {
		v.SetBytes(rewriteJSON(v.Bytes(), rewrite))
	}
	if v.Type().Elem().Kind() == reflect.Uint8 {
		return
	}
	copied := reflect.MakeSlice(v.Type(), v.Len(), v.Len())
	reflect.Copy(copied, v)
	for i := range copied.Len() {
		rewriteValue(copied.Index(i), field, rewrite)
	}
	v.Set(copied)
}

// rewriteMap takes a key for the name of its value's field, as JSON does.
func rewriteMap(v reflect.Value, rewrite rewriter) {
	copied := reflect.MakeMapWithSize(v.Type(), v.Len())
	for key, value := range v.Seq2() {
		copied.SetMapIndex(rewrittenCopy(key, "", rewrite), rewrittenCopy(value, fieldName(key.String()), rewrite))
	}
	v.Set(copied)
}
