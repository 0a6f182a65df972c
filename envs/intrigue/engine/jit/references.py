"""Records, their arrays and `Names` as Numba types.

Compiled code holds a record as a bare pointer. Nothing is reference-counted, and every integer is
read as int64, so a rule is compiled once however narrow the fields that are passed to it.
"""

import ctypes
import operator
from typing import Any

from llvmlite import ir
from numba import types
from numba.core import cgutils, config
from numba.core.imputils import lower_getattr_generic, lower_setattr_generic
from numba.core.typing.templates import AbstractTemplate, AttributeTemplate, infer_getattr
from numba.core.typing.templates import infer_global as infer
from numba.extending import lower_builtin, models, register_model, typeof_impl

from intrigue.engine.names import Names, NamesClass
from intrigue.engine.records import RecordClass

_SCALARS = {  # how each is stored, and how it is read
    ctypes.c_bool: (types.boolean, types.boolean),
    ctypes.c_int8: (types.int8, types.int64),
    ctypes.c_int16: (types.int16, types.int64),
    ctypes.c_int32: (types.int32, types.int64),
    ctypes.c_int64: (types.int64, types.int64),
    ctypes.c_float: (types.float32, types.float64),
    ctypes.c_double: (types.float64, types.float64),
}


class Reference(types.Type):
    """A pointer to a record or to one of its arrays."""

    def __init__(self, ctype: Any) -> None:
        self.ctype = ctype
        super().__init__(name=ctype.__name__)

    @property
    def key(self) -> Any:
        return self.ctype


class Constant(types.Dummy):
    """A record class or a `Names` class, named in compiled code."""

    def __init__(self, cls: Any) -> None:
        self.cls = cls
        super().__init__(name=cls.__name__)

    @property
    def key(self) -> Any:
        return self.cls


register_model(Reference)(models.OpaqueModel)
register_model(Constant)(models.OpaqueModel)
typeof_impl.register(RecordClass)(lambda cls, _: Constant(cls))
typeof_impl.register(NamesClass)(lambda cls, _: Constant(cls))
typeof_impl.register(Names)(lambda member, _: types.int64)


def _read_as(ctype: Any) -> Any:
    return _SCALARS[ctype][1] if ctype in _SCALARS else Reference(ctype)


def _typed(builder: Any, access: Any, ctype: Any) -> Any:
    """Tell LLVM that fields of different types never overlap, so that it keeps them in registers.

    64-bit fields may overlap anything: fingerprints read whole records through them.
    """
    if ctypes.sizeof(ctype) < 8:
        node, zero = builder.module.add_metadata, ir.IntType(64)(0)
        sort = node([ctype.__name__, node(["record field"]), zero])
        access.set_metadata("tbaa", node([sort, sort, zero]))
    return access


def _load(context: Any, builder: Any, ctype: Any, pointer: Any) -> Any:
    if ctype not in _SCALARS:
        return pointer
    stored, read = _SCALARS[ctype]
    model = context.data_model_manager[stored]
    pointer = builder.bitcast(pointer, model.get_data_type().as_pointer())
    data = _typed(builder, builder.load(pointer), ctype)
    return context.cast(builder, model.from_data(builder, data), stored, read)


def _store(context: Any, builder: Any, ctype: Any, pointer: Any, value: Any) -> None:
    if ctype not in _SCALARS:
        size = context.get_constant(types.intp, ctypes.sizeof(ctype))
        cgutils.raw_memmove(builder, pointer, value, size, 1)
        return
    stored, read = _SCALARS[ctype]
    model = context.data_model_manager[stored]
    pointer = builder.bitcast(pointer, model.get_data_type().as_pointer())
    data = model.as_data(builder, context.cast(builder, value, read, stored))
    _typed(builder, builder.store(data, pointer), ctype)


def _field(builder: Any, reference: Reference, pointer: Any, name: str) -> tuple[Any, Any]:
    offset = ir.IntType(64)(getattr(reference.ctype, name).offset)
    return dict(reference.ctype.declared)[name], builder.gep(pointer, [offset], inbounds=True)


@infer_getattr
class _FieldType(AttributeTemplate):
    key = Reference

    def generic_resolve(self, reference: Reference, name: str) -> Any:
        ctype = dict(getattr(reference.ctype, "declared", ())).get(name)
        return None if ctype is None else _read_as(ctype)


@lower_getattr_generic(Reference)
def _get_field(context: Any, builder: Any, reference: Reference, pointer: Any, name: str) -> Any:
    return _load(context, builder, *_field(builder, reference, pointer, name))


@lower_setattr_generic(Reference)
def _set_field(context: Any, builder: Any, signature: Any, args: Any, name: str) -> None:
    ctype, pointer = _field(builder, signature.args[0], args[0], name)
    _store(context, builder, ctype, pointer, args[1])


def _indexed(array: Any, index: Any) -> tuple[Any, Any] | None:
    """The type that `array[index]` takes its index as, and the type that it gives."""
    if not isinstance(array, Reference):
        return None
    several = isinstance(index, types.BaseTuple)
    ctype = array.ctype
    for each in index if several else [index]:
        if not (
            issubclass(ctype, ctypes.Array) and isinstance(each, types.Integer | types.Boolean)
        ):
            return None
        ctype = ctype._type_
    return types.UniTuple(types.int64, len(index)) if several else types.int64, _read_as(ctype)


def _element(context: Any, builder: Any, signature: Any, args: Any) -> tuple[Any, Any]:
    ctype, pointer = signature.args[0].ctype, args[0]
    several = isinstance(signature.args[1], types.BaseTuple)
    for index in cgutils.unpack_tuple(builder, args[1]) if several else [args[1]]:
        if config.BOUNDSCHECK:
            outside = builder.icmp_unsigned(">=", index, index.type(ctype._length_))
            with cgutils.if_unlikely(builder, outside):
                problem = f"index out of bounds in {context.fndesc.qualname}"
                context.call_conv.return_user_exc(builder, IndexError, (problem,))
        ctype = ctype._type_
        offset = builder.mul(index, index.type(ctypes.sizeof(ctype)), flags=["nsw"])
        pointer = builder.gep(pointer, [offset], inbounds=True)
    return ctype, pointer


@infer(operator.getitem)
class _GetItemType(AbstractTemplate):
    def generic(self, args: Any, kws: Any) -> Any:
        found = _indexed(*args)
        return None if found is None else found[1](args[0], found[0])


@infer(operator.setitem)
class _SetItemType(AbstractTemplate):
    def generic(self, args: Any, kws: Any) -> Any:
        found = _indexed(*args[:2])
        return None if found is None else types.none(args[0], *found)


@lower_builtin(operator.getitem, Reference, types.Any)
def _get_item(context: Any, builder: Any, signature: Any, args: Any) -> Any:
    return _load(context, builder, *_element(context, builder, signature, args))


@lower_builtin(operator.setitem, Reference, types.Any, types.Any)
def _set_item(context: Any, builder: Any, signature: Any, args: Any) -> Any:
    ctype, pointer = _element(context, builder, signature, args)
    _store(context, builder, ctype, pointer, args[2])
    return context.get_dummy_value()


@infer(len)
class _LengthType(AbstractTemplate):
    def generic(self, args: Any, kws: Any) -> Any:
        return types.int64(*args) if isinstance(args[0], Reference | Constant) else None


@lower_builtin(len, Reference)
@lower_builtin(len, Constant)
def _length(context: Any, builder: Any, signature: Any, args: Any) -> Any:
    (sized,) = signature.args
    length = sized.ctype._length_ if isinstance(sized, Reference) else len(sized.cls)
    return context.get_constant(types.int64, length)


@infer_getattr
class _MemberType(AttributeTemplate):
    key = Constant

    def generic_resolve(self, names: Constant, name: str) -> Any:
        return types.int64 if name in getattr(names.cls, "__members__", ()) else None


@lower_getattr_generic(Constant)
def _get_member(context: Any, builder: Any, names: Constant, value: Any, name: str) -> Any:
    return context.get_constant(types.int64, int(names.cls[name]))
