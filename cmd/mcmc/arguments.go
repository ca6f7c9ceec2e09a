package main

import (
	"errors"
	"fmt"
	"reflect"
	"strings"

	"github.com/alecthomas/kong"
)

// requireValues makes every flag that takes a value refuse to go without one. Kong
// must let a value start with a hyphen, as temperatures do, and would then take
// the next flag for a value that was forgotten.
func requireValues(parser *kong.Kong) error {
	names := map[string]bool{"h": true}
	return kong.Visit(parser.Model, func(node kong.Visitable, next kong.Next) error {
		flag, ok := node.(*kong.Flag)
		if !ok {
			return next(nil)
		}
		names[flag.Name] = true
		if mapper := flag.Mapper; !flag.IsBool() {
			flag.Mapper = kong.MapperFunc(func(ctx *kong.DecodeContext, target reflect.Value) error {
				if err := checkValue(flag, ctx.Scan.Peek(), names); err != nil {
					return err
				}
				return mapper.Decode(ctx, target)
			})
		}
		return next(nil)
	})
}

// checkValue lets anything but an empty value through if an equals sign joins it to its flag.
func checkValue(flag *kong.Flag, token kong.Token, names map[string]bool) error {
	word, _ := token.Value.(string)
	name, _, _ := strings.Cut(word, "=")
	switch {
	case word == "":
		return errors.New("needs a value") // An unset shell variable must not pass for a flag left out.
	case token.Type == kong.FlagValueToken:
		return nil
	case strings.HasPrefix(word, "--") || word[0] == '-' && names[name[1:]]:
		return fmt.Errorf("needs a value, and is followed by %s; if that is the value, write --%s=%[1]s", word, flag.Name)
	case word == "-" && flag.PlaceHolder == "DIR":
		return errors.New("needs a folder, and cannot be standard output")
	}
	return nil
}
