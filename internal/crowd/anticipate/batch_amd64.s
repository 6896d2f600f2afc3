//go:build !purego

#include "go_asm.h"
#include "textflag.h"

// TRANSPOSE swaps the rows and columns of the 4 × 4 numbers in each half of Y0 to Y3.
#define TRANSPOSE \
	VUNPCKLPS Y1, Y0, Y4; \
	VUNPCKHPS Y1, Y0, Y5; \
	VUNPCKLPS Y3, Y2, Y6; \
	VUNPCKHPS Y3, Y2, Y7; \
	VUNPCKLPD Y6, Y4, Y0; \
	VUNPCKHPD Y6, Y4, Y1; \
	VUNPCKLPD Y7, Y5, Y2; \
	VUNPCKHPD Y7, Y5, Y3

// The eight structs are at AX, BX, CX, DX and R8 to R11, and their wide form is at DI.
#define POINTERS(from) \
	MOVQ 0(from), AX;   \
	MOVQ 8(from), BX;   \
	MOVQ 16(from), CX;  \
	MOVQ 24(from), DX;  \
	MOVQ 32(from), R8;  \
	MOVQ 40(from), R9;  \
	MOVQ 48(from), R10; \
	MOVQ 56(from), R11

// LOAD spreads the four numbers at an offset in each struct.
#define LOAD(at) \
	VMOVUPS     at(AX), X0;          \
	VMOVUPS     at(BX), X1;          \
	VMOVUPS     at(CX), X2;          \
	VMOVUPS     at(DX), X3;          \
	VINSERTF128 $1, at(R8), Y0, Y0;  \
	VINSERTF128 $1, at(R9), Y1, Y1;  \
	VINSERTF128 $1, at(R10), Y2, Y2; \
	VINSERTF128 $1, at(R11), Y3, Y3; \
	TRANSPOSE;                       \
	VMOVUPS     Y0, (8*at+0)(DI);    \
	VMOVUPS     Y1, (8*at+32)(DI);   \
	VMOVUPS     Y2, (8*at+64)(DI);   \
	VMOVUPS     Y3, (8*at+96)(DI)

// STORE is the reverse.
#define STORE(at) \
	VMOVUPS      (8*at+0)(DI), Y0;  \
	VMOVUPS      (8*at+32)(DI), Y1; \
	VMOVUPS      (8*at+64)(DI), Y2; \
	VMOVUPS      (8*at+96)(DI), Y3; \
	TRANSPOSE;                      \
	VMOVUPS      X0, at(AX);        \
	VMOVUPS      X1, at(BX);        \
	VMOVUPS      X2, at(CX);        \
	VMOVUPS      X3, at(DX);        \
	VEXTRACTF128 $1, Y0, at(R8);    \
	VEXTRACTF128 $1, Y1, at(R9);    \
	VEXTRACTF128 $1, Y2, at(R10);   \
	VEXTRACTF128 $1, Y3, at(R11)

TEXT ·loadBodies(SB), NOSPLIT, $0-16
	MOVQ wide+0(FP), DI
	MOVQ selves+8(FP), SI
	POINTERS(SI)
	LOAD(0)
	LOAD(16)
	LOAD(32)
	LOAD(48)
	LOAD(64)
	LOAD(80)
	LOAD(96)
	LOAD(112)
	VZEROUPPER
	RET

TEXT ·storeBodies(SB), NOSPLIT, $0-16
	MOVQ wide+0(FP), DI
	MOVQ selves+8(FP), SI
	POINTERS(SI)
	STORE(0)
	STORE(16)
	VZEROUPPER
	RET

// NEIGHBOUR points a register at a lane's neighbour number R13.
#define NEIGHBOUR(lane, to) \
	MOVQ    (8*lane)(SI), to;   \
	MOVQ    (to)(R13*8), to;    \
	CMPL    R13, (4*lane)(R12); \
	CMOVQGE AX, to

TEXT ·loadNeighbours(SB), NOSPLIT, $0-24
	MOVQ wide+0(FP), DI
	MOVQ near+8(FP), SI
	MOVQ counts+16(FP), R12
	XORQ R13, R13
	JMP  test

next:
	NEIGHBOUR(0, AX)
	NEIGHBOUR(1, BX)
	NEIGHBOUR(2, CX)
	NEIGHBOUR(3, DX)
	NEIGHBOUR(4, R8)
	NEIGHBOUR(5, R9)
	NEIGHBOUR(6, R10)
	NEIGHBOUR(7, R11)
	LOAD(0)
	LOAD(16)
	LOAD(32)
	ADDQ $(8*neighbour__size), DI
	INCQ R13

test:
	CMPL R13, (R12)
	JLT  next
	VZEROUPPER
	RET
