#!/usr/bin/env perl
# Stands before runner.pl, and refuses any request that the line protocol of release 0.2.0 does not
# have. REPLY= picks one of the other replies that the protocol allows, or a wrong answer.
use strict;
use warnings;
use FindBin;
use IPC::Open2;

my $reply = $ENV{REPLY} // '';
my ($rows, $cols, @cells);
$| = 1;
sub refuse { print "error $_[0]\n"; exit 1 }
sub tile { $_[0] < $rows && $_[1] < $cols && $cells[$_[0] * $cols + $_[1]] }

refuse 'arguments' if @ARGV;
open2(my $replies, my $requests, $^X, "$FindBin::Bin/runner.pl");
print scalar <$replies>;
while (my $line = <STDIN>) {
    my ($request, @numbers) = split / /, $line =~ s/\n//r, -1;
    refuse 'not numbers' if !@numbers || grep { !/^-?\d+\z/ } @numbers;
    if ($request eq 'board') {
        ($rows, $cols, @cells) = @numbers;
        refuse 'cell count' if @cells != $rows * $cols;
        refuse 'border' if grep { tile(0, $_) || tile($rows - 1, $_) } 0 .. $cols - 1;
        refuse 'border' if grep { tile($_, 0) || tile($_, $cols - 1) } 0 .. $rows - 1;
    } else {
        refuse "request $request" if $request ne 'ask' || !@cells;
        refuse 'as asked' if $reply eq 'error';
        my $count = shift @numbers;
        refuse 'pair count' if @numbers != 4 * $count;
        while (my ($r1, $c1, $r2, $c2) = splice @numbers, 0, 4) {
            refuse 'no pair' if !tile($r1, $c1) || tile($r1, $c1) != tile($r2, $c2) || "$r1 $c1" eq "$r2 $c2";
        }
    }
    print $requests $line;
    my ($time, @answers) = split ' ', <$replies>;
    if ($request eq 'ask') {
        # A short time earns requests of many pairs, however slow the machine is.
        $time    = $reply eq 'clockless' ? 0 : sprintf '%.3e', 20 + 500 * @answers;
        @answers = map { 0 } @answers if $reply eq 'wrong' || ($reply eq 'changed' && @answers > 1);
        push @answers, 'changed' if $reply eq 'changed' && @answers;
    }
    print join(' ', $time, @answers), "\n";
}
