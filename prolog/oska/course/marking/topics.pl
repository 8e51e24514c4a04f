:- module(oska_topics,
          [ topic/2,                    % ?Topic, ?Name
            topic_words/2,              % +Topic, -Words
            rule_words/2,               % +Topic, -Words
            added_rule/1,               % ?Rule
            is_move_topic/1             % +Topic
          ]).
:- set_module(base(system)).
:- use_module(library(lists), [member/2]).
:- use_module(library(solution_sequences), [distinct/2, order_by/2]).
:- use_module('../../engine/sources').

/** <module> The topics that carry points

A topic names a kind of position. It is `interface`, `running`, or the number of a rule.
*/

%!  topic(?Topic, ?Name) is nondet.
%
%   Reports call Topic by this Name, and list the topics in this order.

topic(Topic, Topic) :-
    member(Topic, [interface, running]).
topic(Rule, Name) :-
    ( between(1, 9, Number) ; added_rule(Number) ),
    Rule = Number,
    atom_concat('rule ', Number, Named),
    Name = Named.

%!  added_rule(?Rule) is nondet.
%
%   A lecturer has given this number to a clause of rules.pl. The usual rules 10
%   and 12 have no topic, as their positions belong to other topics.

added_rule(Rule) :-
    order_by([asc(Number)], distinct(Number, rule_comment(Number, _))),
    Number > 9,
    \+ memberchk(Number, [10, 12]),
    Rule = Number.

%!  is_move_topic(+Topic) is semidet.
%
%   The questions on Topic show which single moves a program gets wrong.

is_move_topic(Topic) :-
    once(( memberchk(Topic, [1, 2]) ; added_rule(Topic) )).

%!  topic_words(+Topic, -Words) is det.
%
%   Words say what is true of a program that earns Topic.

topic_words(Topic, Words) :-
    (   usual_words(Topic, Usual)
    ->  Words = Usual
    ;   Words = "It plays rightly where this rule decides."
    ).

usual_words(interface, "Its functions have the names, arguments and results that are asked for.").
usual_words(running, "It loads, and answers in time without crashing in the opening of each size.").
usual_words(1, "It moves rightly where only steps are legal.").
usual_words(2, "It moves rightly where only jumps are legal.").
usual_words(3, "It moves rightly where a side could step or jump, or could jump on.").
usual_words(4, "It plays rightly where its search meets a blocked side.").
usual_words(5, "It plays rightly where its move can take the last enemy piece.").
usual_words(6, "It plays rightly where its move can leave one side home.").
usual_words(7, "It plays rightly where its move can leave both sides home.").
usual_words(8, "It answers rightly where its own side is blocked.").
usual_words(9, "It plays rightly where it must look more than one ply ahead.").

%!  rule_words(+Topic, -Words) is semidet.
%
%   Words state the rule of Topic, as the comments of rules.pl do. Rules 8 and 9
%   are about the program and not the game, so they have no clause there.

rule_words(Rule, Words) :-
    findall(Comment, rule_comment(Rule, Comment), Comments),
    (   Comments \== []
    ->  atomic_list_concat(Comments, ' ', Words)
    ;   memberchk(Rule-Words,
                  [ 8-'A blocked side answers with the unchanged board, or with nothing.',
                    9-'Minimax looks ahead to the given depth.' ])
    ).
