:- module(oska_chance,
          [ wilson/4,                   % +Points, +Trials, -Low, -High
            margin/3,                   % +Share, +Trials, -Margin
            mcnemar/3,                  % +One, +Other, -Chance
            rounded/2                   % +Number, -Rounded
          ]).
:- set_module(base(system)).
:- use_module(library(apply), [foldl/4]).
:- use_module(library(lists), [numlist/3]).

/** <module> How much of a result may be luck
*/

%!  wilson(+Points, +Trials, -Low, -High) is det.
%
%   Low and High bound Wilson's 95% interval for the share Points/Trials.

wilson(Points, Trials, Low, High) :-
    Z = 1.96,
    Centre = Points + Z**2/2,
    Spread = Z*sqrt(Points*(Trials - Points)/Trials + Z**2/4),
    rounded(abs(Centre - Spread)/(Trials + Z**2), Low),
    rounded((Centre + Spread)/(Trials + Z**2), High).

%!  margin(+Share, +Trials, -Margin) is det.
%
%   Margin is half the width of that interval, where a Share of the Trials went well.

margin(Share, Trials, Margin) :-
    wilson(round(Share*Trials), Trials, Low, High),
    rounded((High - Low)/2, Margin).

%!  mcnemar(+One, +Other, -Chance) is det.
%
%   On One positions only the first player was right, and on Other only the
%   second. Equal players would differ as much with this Chance: that of so
%   uneven a count of heads and tails. This is McNemar's exact test.

mcnemar(One, Other, Chance) :-
    Tosses is One + Other,
    Fewer is min(One, Other),
    numlist(0, Fewer, Counts),
    Each is 0.5**Tosses,
    foldl(add_ways(Tosses), Counts, Each-0, _-Tail),
    Chance is min(1.0, 2*Tail).

% Exactly is the chance of just so many Heads, and Next that of one more.
add_ways(Tosses, Heads, Exactly-Sum0, Next-Sum) :-
    Sum is Sum0 + Exactly,
    Next is Exactly*(Tosses - Heads)/(Heads + 1).

%!  rounded(+Number, -Rounded) is det.
%
%   Rounded is a float with four decimals.

rounded(Number, Rounded) :-
    Rounded is round(Number*10000)/10000.0.
