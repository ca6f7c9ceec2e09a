// Comparing every entry of one vector with every entry of another takes eight
// compares: the four rotations within each half of the first, against the
// second and against the second with its halves exchanged.

// ROTATE spreads the list vector in Y0 over Y0 to Y3. It first turns padding
// into all ones, so that it cannot match the other list's. Y15 is zero.
#define ROTATE \
	VPCMPEQD Y15, Y0, Y1   \
	VPOR     Y1, Y0, Y0    \
	VPSHUFD  $0x39, Y0, Y1 \
	VPSHUFD  $0x4e, Y0, Y2 \
	VPSHUFD  $0x93, Y0, Y3

// MATCH sets the entries of Y6 where v equals one of Y0 to Y3.
#define MATCH(v) \
	VPCMPEQD v, Y0, Y6  \
	VPCMPEQD v, Y1, Y7  \
	VPCMPEQD v, Y2, Y8  \
	VPCMPEQD v, Y3, Y9  \
	VPOR     Y7, Y6, Y6 \
	VPOR     Y9, Y8, Y8 \
	VPOR     Y8, Y6, Y6

// TALLY counts, in Y10, the matches between Y0 to Y3 and the vector at p.
#define TALLY(p) \
	VMOVDQU p, Y4         \
	VPERMQ  $0x4e, Y4, Y5 \
	MATCH(Y4)             \
	VPSUBD  Y6, Y10, Y10  \
	MATCH(Y5)             \
	VPSUBD  Y6, Y10, Y10

// TOTAL sums the entries of Y10 into AX.
#define TOTAL \
	VEXTRACTI128 $1, Y10, X0 \
	VPADDD  X10, X0, X0      \
	VPSHUFD $0x4e, X0, X1    \
	VPADDD  X1, X0, X0       \
	VPSHUFD $0xb1, X0, X1    \
	VPADDD  X1, X0, X0       \
	VMOVD   X0, AX
