# Seconds for each call of Math::PlanePath: locate, number and neighbours, for the numbers on stdin.
use strict;
use Math::BigInt;
use Math::PlanePath::HexSpiral;
use Math::PlanePath::SquareSpiral;
use Time::HiRes 'time';

my $is_square = shift eq 'square';
my $path = $is_square ? Math::PlanePath::SquareSpiral->new : Math::PlanePath::HexSpiral->new;
my @steps = $is_square ? ([1, 0], [0, 1], [-1, 0], [0, -1])
                       : ([2, 0], [1, 1], [-1, 1], [-2, 0], [-1, -1], [1, -1]);
my @numbers = map { chomp; length > 15 ? Math::BigInt->new($_) : 0 + $_ } <STDIN>;
my @points = map { [$path->n_to_xy($_)] } @numbers;

for my $job (
    sub { for (@numbers) { my ($x, $y) = $path->n_to_xy($_) } },
    sub { for (@points) { my $n = $path->xy_to_n(@$_) } },
    sub {
        for (@numbers) {
            my ($x, $y) = $path->n_to_xy($_);
            my @around = sort { $a <=> $b } map { $path->xy_to_n($x + $_->[0], $y + $_->[1]) } @steps;
        }
    },
) {
    my @seconds = map { my $began = time; $job->(); time - $began } 1 .. 5;
    print +(sort { $a <=> $b } @seconds)[0] / @numbers, "\n";
}
