#!/usr/bin/env perl
# make verify CORE=docs/examples/runner.pl
#
# A link test that speaks the line protocol of docs/protocol.md.
use strict;
use warnings;
use Time::HiRes qw(clock_gettime CLOCK_MONOTONIC);

my ($rows, $cols, @cells);

sub reaches {
    my ($from_r, $from_c, $to_r, $to_c, $legs) = @_;
    return 0 if $legs == 1 && $from_r != $to_r && $from_c != $to_c;
    for my $step ([1, 0], [-1, 0], [0, 1], [0, -1]) {
        my ($r, $c) = ($from_r + $step->[0], $from_c + $step->[1]);
        while ($r >= 0 && $r < $rows && $c >= 0 && $c < $cols) {
            return 1 if $r == $to_r && $c == $to_c;
            last if $cells[$r * $cols + $c];
            return 1 if $legs > 1 && reaches($r, $c, $to_r, $to_c, $legs - 1);
            ($r, $c) = ($r + $step->[0], $c + $step->[1]);
        }
    }
    return 0;
}

$| = 1;    # Flush every line.
print "ready\n";
while (my $line = <STDIN>) {
    my ($request, @numbers) = split ' ', $line;
    if ($request eq 'board') {
        ($rows, $cols, @cells) = @numbers;
        print "ok\n";
    } else {
        my $count   = shift @numbers;
        my @pairs   = map { [splice @numbers, 0, 4] } 1 .. $count;
        my $start   = clock_gettime(CLOCK_MONOTONIC);
        my @answers = map { reaches(@$_, 3) } @pairs;
        my $took    = clock_gettime(CLOCK_MONOTONIC) - $start;
        print join(' ', $took * 1e9, @answers), "\n";
    }
}
