// R14 the IndexedLists   R12 cells   last-8(SP) the last index of its lengths

// USED puts the address of the list of e in first, and its used length in n.
#define USED(e, first, n) \
	MOVL    $1, n                         \
	SHLXL   e, n, n                       \
	MOVL    e, CX                         \
	SHRL    $const_SizeBits, CX           \
	CMPQ    CX, last-8(SP)                \
	CMOVQHI last-8(SP), CX                \
	MOVQ    IndexedLists_Lengths(R14), DX \
	MOVL    (DX)(CX*4), DX                \
	MOVL    n, CX                         \
	NEGL    CX                            \
	RORXQ   $32, e, first                 \
	ANDL    CX, first                     \
	LEAQ    (R12)(first*4), first         \
	CMPL    DX, n                         \
	CMOVLCS DX, n
