#include "go_asm.h"
#include "textflag.h"
#include "match_amd64.h"
#include "indexed_amd64.h"

// R14 the IndexedLists   R12 cells   R13 the next match
// For a pair: SI the longer list, with R8 cells left; DI the shorter, of R9 cells

// LISTS finds the lists of a pair, and puts the key of the shorter in Y12.
#define LISTS(a, b) \
	MOVQ         a, R10                 \
	MOVQ         b, R11                 \
	MOVQ         R10, CX                \
	CMPL         R10, R11               \
	CMOVQHI      R11, R10               \
	CMOVQHI      CX, R11                \
	USED(R10, SI, R8)                   \
	USED(R11, DI, R9)                   \
	VMOVD        R11, X12               \
	VPBROADCASTD X12, Y12               \
	CMPL         R9, $const_MostMatched \
	JHI          tooLong

// COMPARE marks in BX which of the next 64 cells or fewer the shorter list holds too. It marks in Y13
// whether any holds the key in Y12, and leaves the number of those cells in DX.
#define COMPARE(outer, inner) \
	XORL      BX, BX          \
	XORL      DX, DX          \
	MOVL      $64, BP         \
	CMPL      R8, BP          \
	CMOVLCS   R8, BP          \
outer:                        \
	VMOVDQU   (SI)(DX*4), Y4  \
	VPERMQ    $0x4e, Y4, Y5   \
	VPCMPEQD  Y4, Y12, Y6     \
	VPOR      Y6, Y13, Y13    \
	VPXOR     Y10, Y10, Y10   \
	VPXOR     Y11, Y11, Y11   \
	XORL      CX, CX          \
inner:                        \
	VMOVDQU   (DI)(CX*4), Y0  \
	ROTATE                    \
	MATCH(Y4)                 \
	VPOR      Y6, Y10, Y10    \
	MATCH(Y5)                 \
	VPOR      Y6, Y11, Y11    \
	ADDL      $8, CX          \
	CMPL      CX, R9          \
	JCS       inner           \
	VPERMQ    $0x4e, Y11, Y11 \
	VPOR      Y11, Y10, Y10   \
	VMOVMSKPS Y10, AX         \
	SHLXQ     DX, AX, AX      \
	ORQ       AX, BX          \
	ADDL      $8, DX          \
	CMPL      DX, BP          \
	JCS       outer

// LIST writes out a match for each mark in BX, and keeps it unless its key is not or nor.
#define LIST(not, nor, match, seek, listed) \
	TESTQ        BX, BX              \
	JEQ          listed              \
match:                               \
	TZCNTQ       BX, AX              \
	LEAQ         (SI)(AX*4), AX      \
	MOVL         (AX), R11           \
	VPBROADCASTD (AX), Y0            \
	SUBQ         R12, AX             \
	SHRQ         $2, AX              \
	MOVL         AX, (R13)           \
	XORL         CX, CX              \
	XORL         R10, R10            \
seek:                                \
	VPCMPEQD     (DI)(CX*4), Y0, Y6  \
	VMOVMSKPS    Y6, AX              \
	SHLXQ        CX, AX, AX          \
	ORQ          AX, R10             \
	ADDL         $8, CX              \
	CMPL         CX, R9              \
	JCS          seek                \
	TZCNTQ       R10, AX             \
	LEAQ         (DI)(AX*4), AX      \
	SUBQ         R12, AX             \
	SHRQ         $2, AX              \
	MOVL         AX, 4(R13)          \
	LEAQ         8(R13), AX          \
	CMPL         R11, not            \
	CMOVQEQ      R13, AX             \
	CMPL         R11, nor            \
	CMOVQNE      AX, R13             \
	BLSRQ        BX, BX              \
	JNE          match               \
listed:

// ONWARD goes back to a label while the longer list has more cells.
#define ONWARD(more) \
	LEAQ (SI)(DX*4), SI \
	SUBL DX, R8         \
	JHI  more

#define ABSENT \
	VPTEST Y13, Y13 \
	JNE    invalid

#define LIMIT(i) \
	MOVQ R13, AX                    \
	SUBQ Sides_Found(R15), AX       \
	SHRQ $3, AX                     \
	MOVQ AX, (Sides_Limits+8*i)(R15)

// func findSidesAVX2(m *IndexedLists, s *Swap, old int, sides *Sides) (valid, done bool)
TEXT ·findSidesAVX2(SB), NOSPLIT, $48-34
	MOVQ  m+0(FP), R14
	MOVQ  PairLists_Pairs(R14), DI
	MOVQ  PairLists_Cells(R14), R12
	MOVQ  (IndexedLists_Lengths+8)(R14), AX
	DECQ  AX
	MOVQ  AX, last-8(SP)
	MOVQ  s+8(FP), SI
	MOVL  (SI), AX
	MOVL  4(SI), BX
	MOVQ  (DI)(AX*8), R9
	MOVQ  (DI)(BX*8), R10
	XORL  $1, AX
	XORL  $1, BX
	MOVQ  (DI)(AX*8), R8
	MOVQ  (DI)(BX*8), R11
	MOVQ  R8, a1-16(SP)
	MOVQ  R9, a2-24(SP)
	MOVQ  R10, a3-32(SP)
	MOVQ  R11, a4-40(SP)
	MOVQ  sides+24(FP), R15
	MOVQ  Sides_Found(R15), R13
	VPXOR Y15, Y15, Y15
	VPXOR Y13, Y13, Y13

	LISTS(a1-16(SP), a3-32(SP))

more13:
	COMPARE(outer13, inner13)
	ABSENT
	LIST(a2-24(SP), a4-40(SP), match13, seek13, listed13)
	ONWARD(more13)
	LIMIT(1)
	LISTS(a2-24(SP), a4-40(SP))

more24:
	COMPARE(outer24, inner24)
	ABSENT
	LIST(a1-16(SP), a3-32(SP), match24, seek24, listed24)
	ONWARD(more24)
	LIMIT(2)
	TESTQ $1, old+16(FP)
	JEQ   skip12
	LISTS(a1-16(SP), a2-24(SP))

more12:
	COMPARE(outer12, inner12)
	LIST($0, $0, match12, seek12, listed12)
	ONWARD(more12)

skip12:
	LIMIT(3)
	TESTQ $2, old+16(FP)
	JEQ   skip34
	LISTS(a3-32(SP), a4-40(SP))

more34:
	COMPARE(outer34, inner34)
	LIST($0, $0, match34, seek34, listed34)
	ONWARD(more34)

skip34:
	LIMIT(4)
	MOVB $1, valid+32(FP)
	MOVB $1, done+33(FP)
	VZEROUPPER
	RET

invalid:
	MOVB $0, valid+32(FP)
	MOVB $1, done+33(FP)
	VZEROUPPER
	RET

tooLong:
	MOVB $0, done+33(FP)
	VZEROUPPER
	RET
