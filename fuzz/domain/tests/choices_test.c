#include <glib.h>
#include <stdlib.h>
#include <string.h>

#include "domain/case.h"
#include "domain/choices/enumerate.h"
#include "domain/choices/mutators.h"
#include "unit.h"

enum { COUNT = 4, ITEM = 8, ROOM = 4096 };

/* The choices of "3\n7 2 9\n". */
static const struct choice LIST[] = {{.value = 3, .site = COUNT}, {.kind = CHOICE_LINE_END},
                                     {.value = 7, .site = ITEM},  {.value = 2, .site = ITEM},
                                     {.value = 9, .site = ITEM},  {.kind = CHOICE_LINE_END}};

static struct text_case *new_case(const char *text) {
    struct text_case *input = allocate(ROOM);
    input->is_validated = true;
    set_text(input, text, strlen(text));
    set_choices(input, LIST, sizeof LIST);
    return input;
}

static void add_spelling(struct text_case *input, struct strings *spellings) {
    AUTO_BUFFER text = {0};
    if (input->choices.edit == EDIT_TEXT)
        buffer_add(&text, input->text, input->text_size);
    FOR_CHOICES (choice, input)
        if (input->choices.edit == EDIT_CHOICES)
            buffer_format(&text, choice->kind == CHOICE_LINE_END ? "/" : " %d", (int)choice->value);
    strings_add(spellings, buffer_text(&text));
}

/* Every pass must run out of candidates. */
static struct strings candidates_of(const char *text) {
    struct strings spellings = {0};
    for (size_t pass = 0; pass < TEXT_CASE_PASSES; pass++)
        for (int index = 0, has_more = true; has_more; index++) {
            struct text_case *input = new_case(text);
            assert_in_range(index, 0, 1000);
            if ((has_more = text_case_passes[pass].apply(input, index)))
                add_spelling(input, &spellings);
            free(input);
        }
    return spellings;
}

TEST(an_element_goes_together_with_one_of_its_count) {
    AUTO_STRINGS candidates = candidates_of("3\n7 2 9\n");
    assert_true(strings_contain(&candidates, " 2/ 2 9/"));
    assert_true(strings_contain(&candidates, " 2/ 7 9/"));
    assert_true(strings_contain(&candidates, " 1/ 9/"));
}

TEST(a_number_that_is_no_count_outlasts_an_element) {
    for (int index = 0;; index++) {
        g_autofree struct text_case *input = new_case("3\n7 2 9\n");
        first_choice(input)->traits = TRAIT_NO_COUNT;
        if (!delete_spans(input, index))
            break;
        if (first_choice(input)->site == COUNT)
            assert_int_equal(first_choice(input)->value, 3);
    }
}

TEST(a_replay_passes_over_what_is_not_asked_for_but_stays_in_its_line) {
    struct replay replay = {.next = LIST, .end = LIST + COUNT_OF(LIST)};
    const struct choice item = {.site = ITEM};
    const struct choice line_end = {.kind = CHOICE_LINE_END};
    assert_int_equal(recall(&replay, &(struct choice){.site = COUNT})->value, 3);
    assert_null(recall(&replay, &item));
    assert_ptr_equal(recall(&replay, &line_end), &LIST[1]);
    assert_int_equal(recall(&replay, &item)->value, 7);
    assert_ptr_equal(recall(&replay, &line_end), &LIST[5]);
    assert_null(recall(&replay, &item));
}

TEST(a_deleted_label_leaves_no_gap) {
    AUTO_STRINGS candidates = candidates_of("3\n7 2 9\n");
    assert_true(strings_contain(&candidates, " 2/ 6 8/"));
}

TEST(values_fall_alone_and_together) {
    AUTO_STRINGS candidates = candidates_of("3\n7 2 9\n");
    assert_true(strings_contain(&candidates, " 3/ 0 2 9/"));
    assert_true(strings_contain(&candidates, " 3/ 7 2 8/"));
    assert_true(strings_contain(&candidates, " 3/ 3 1 4/"));
}

TEST(a_text_loses_lines_tokens_and_characters) {
    AUTO_STRINGS candidates = candidates_of("ab cd\nef\n");
    assert_true(strings_contain(&candidates, "ab cd\n"));
    assert_true(strings_contain(&candidates, "ab\nef\n"));
    assert_true(strings_contain(&candidates, "ab cd\ne\n"));
}

TEST(each_mutator_changes_values_and_keeps_the_sites) {
    const struct mutator *const tables[] = {value_mutators, series_mutators};
    struct rng rng = rng_for(1, 0);
    for (size_t table = 0; table < COUNT_OF(tables); table++)
        for (const struct mutator *row = tables[table]; row->name; row++) {
            int changes = 0;
            if (!(row->kinds & OF_KIND(CHOICE_INTEGER)))
                continue;
            for (int trial = 0; trial < 20; trial++) {
                g_autofree struct text_case *input = new_case("");
                row->apply(&rng, input, &first_choice(input)[3]);
                bool has_changed = false;
                for (size_t i = 0; i < COUNT_OF(LIST); i++) {
                    assert_int_equal(first_choice(input)[i].site, LIST[i].site);
                    has_changed |= first_choice(input)[i].value != LIST[i].value ||
                                   first_choice(input)[i].is_redrawn;
                }
                changes += has_changed;
            }
            REQUIRE(changes >= 5, "%s changes next to nothing\n", row->name);
        }
}

TEST(a_mutant_takes_the_value_that_its_own_was_compared_with) {
    const struct hint hint = {.sides = {{200}, {7}}, .size = 8, .is_integer = 1};
    struct rng rng = rng_for(1, 0);
    int hits = 0;
    for (int trial = 0; trial < 100; trial++) {
        g_autofree struct text_case *input = new_case("");
        take_hints(input, &hint, 1);
        mutate_choices(&rng, input);
        hits += first_choice(input)[2].value == 200;
    }
    assert_in_range(hits, 5, 50);
}

/* A count from 1 to 3, and so many values from -1 to 2. */
TEST(ranks_meet_each_case_once_and_the_simplest_first) {
    g_autofree struct enumerator *enumerator = allocate(sizeof *enumerator);
    AUTO_STRINGS seen = {0};
    bool is_partial = false;
    for (struct ranks *ranks; (ranks = next_ranks(enumerator, &is_partial));) {
        AUTO_BUFFER text = {0};
        for (int64_t left = draw_by_rank(ranks, 1, 3); left > 0; left--)
            buffer_format(&text, " %d", (int)draw_by_rank(ranks, -1, 2));
        assert_false(strings_contain(&seen, text.data));
        strings_add(&seen, text.data);
    }
    assert_false(is_partial);
    assert_int_equal(seen.count, 4 + 16 + 64);
    assert_string_equal(seen.items ? seen.items[0] : "", " 0");
    assert_string_equal(seen.items ? seen.items[seen.count - 1] : "", " 2 2 2");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(an_element_goes_together_with_one_of_its_count),
        cmocka_unit_test(a_number_that_is_no_count_outlasts_an_element),
        cmocka_unit_test(a_replay_passes_over_what_is_not_asked_for_but_stays_in_its_line),
        cmocka_unit_test(a_deleted_label_leaves_no_gap),
        cmocka_unit_test(values_fall_alone_and_together),
        cmocka_unit_test(a_text_loses_lines_tokens_and_characters),
        cmocka_unit_test(each_mutator_changes_values_and_keeps_the_sites),
        cmocka_unit_test(a_mutant_takes_the_value_that_its_own_was_compared_with),
        cmocka_unit_test(ranks_meet_each_case_once_and_the_simplest_first),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
