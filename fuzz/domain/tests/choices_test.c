#include <glib.h>
#include <stdlib.h>
#include <string.h>

#include "domain/case.h"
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
        first_choice(input)->is_no_count = true;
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

TEST(a_mutation_keeps_the_sites_and_changes_two_choices_at_most) {
    struct rng rng = rng_for(1, 0);
    int all_changes = 0;
    for (int trial = 0; trial < 200; trial++) {
        struct text_case *input = new_case("");
        int changes = 0;
        mutate_choices(&rng, input);
        for (size_t i = 0; i < COUNT_OF(LIST); i++) {
            assert_int_equal(first_choice(input)[i].site, LIST[i].site);
            changes +=
                first_choice(input)[i].value != LIST[i].value || first_choice(input)[i].is_redrawn;
        }
        assert_in_range(changes, 0, 2);
        all_changes += changes;
        free(input);
    }
    assert_in_range(all_changes, 100, 400);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(an_element_goes_together_with_one_of_its_count),
        cmocka_unit_test(a_number_that_is_no_count_outlasts_an_element),
        cmocka_unit_test(a_replay_passes_over_what_is_not_asked_for_but_stays_in_its_line),
        cmocka_unit_test(a_deleted_label_leaves_no_gap),
        cmocka_unit_test(values_fall_alone_and_together),
        cmocka_unit_test(a_text_loses_lines_tokens_and_characters),
        cmocka_unit_test(a_mutation_keeps_the_sites_and_changes_two_choices_at_most),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
