# What `tilewalk locate`, `number` or `neighbours` prints on squares, by Math::PlanePath.
use strict;
use Math::PlanePath::SquareSpiral;

my ($command, $path) = (shift, Math::PlanePath::SquareSpiral->new);
my @steps = ([1, 0], [0, 1], [-1, 0], [0, -1]);
$\ = "\n";
$, = ",";
if ($command eq 'locate') {
    print $path->n_to_xy(0 + $_) while <STDIN>;
} elsif ($command eq 'number') {
    print $path->xy_to_n(map { 0 + $_ } split /,/) while <STDIN>;
} else {
    while (<STDIN>) {
        my ($x, $y) = $path->n_to_xy(0 + $_);
        print sort { $a <=> $b } map { $path->xy_to_n($x + $_->[0], $y + $_->[1]) } @steps;
    }
}
