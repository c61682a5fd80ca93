/* The problems of https://github.com/jlink/shrinking-challenge, as C targets. Each has a false
 * property. */
#include <sharkfuzz/target.h>

enum { ROOM = 256 };

static int any_int(void) {
    return (int)sf_int("x", INT32_MIN, INT32_MAX);
}

static int draw_list(int *items, int low, int high) {
    int count = 0;
    while (count < ROOM && sf_more())
        items[count++] = (int)sf_int("x", low, high);
    return count;
}

static int count_distinct(const int *items, int count) {
    int distinct = 0;
    for (int i = 0; i < count; i++) {
        int earlier = 0;
        while (items[earlier] != items[i])
            earlier++;
        distinct += earlier == i;
    }
    return distinct;
}

SF_TARGET(reverse) {
    int items[ROOM];
    const int count = draw_list(items, INT32_MIN, INT32_MAX);
    for (int i = 0; i < count; i++)
        SF_CHECK(items[i] == items[count - 1 - i]);
}

SF_TARGET(distinct) {
    int items[ROOM];
    SF_CHECK(count_distinct(items, draw_list(items, INT32_MIN, INT32_MAX)) < 3);
}

SF_TARGET(length_list) {
    int most = 0;
    for (int left = (int)sf_int("length", 1, 100); left > 0; left--) {
        const int item = (int)sf_int("x", 0, 1000);
        most = item > most ? item : most;
    }
    SF_CHECK(most < 900);
}

SF_TARGET(deletion) {
    int items[ROOM];
    const int count = draw_list(items, INT32_MIN, INT32_MAX);
    const int removed = items[sf_pick("index", count)];
    int copies = 0;
    for (int i = 0; i < count; i++)
        copies += items[i] == removed;
    SF_CHECK(copies == 1);
}

SF_TARGET(coupling) {
    int items[ROOM];
    const int count = draw_list(items, 0, 10);
    for (int i = 0; i < count; i++)
        sf_assume(items[i] < count);
    for (int i = 0; i < count; i++)
        SF_CHECK(items[i] == i || items[items[i]] != i);
}

SF_TARGET(nested_lists) {
    int items[ROOM];
    int total = 0;
    while (sf_more())
        total += draw_list(items, INT32_MIN, INT32_MAX);
    SF_CHECK(total <= 10);
}

SF_TARGET(large_union_list) {
    int items[2 * ROOM];
    int count = 0;
    while (count < ROOM && sf_more())
        count += draw_list(items + count, INT32_MIN, INT32_MAX);
    SF_CHECK(count_distinct(items, count) <= 4);
}

SF_TARGET(bound5) {
    int16_t total = 0;
    for (int list = 0; list < 5; list++) {
        int items[ROOM];
        int16_t sum = 0;
        for (int left = draw_list(items, INT16_MIN, INT16_MAX); left > 0; left--)
            sum = (int16_t)(sum + items[left - 1]);
        sf_assume(sum < 256);
        total = (int16_t)(total + sum);
    }
    SF_CHECK(total < 5 * 256);
}

static void avoid_difference(int least, int most) {
    const int64_t first = sf_int("first", 1, INT32_MAX);
    const int64_t second = sf_int("second", 1, INT32_MAX);
    const int64_t difference = first > second ? first - second : second - first;
    SF_CHECK(first < 10 || difference < least || difference > most);
}

SF_TARGET(difference_zero) {
    avoid_difference(0, 0);
}

SF_TARGET(difference_small) {
    avoid_difference(1, 4);
}

SF_TARGET(difference_one) {
    avoid_difference(1, 1);
}

struct term {
    int64_t value;
    bool is_literal, is_undefined;
};

static struct term draw_term(int depth) {
    enum { LITERAL, SUM, QUOTIENT, KINDS };
    const int kind = depth < 5 ? sf_pick("kind", KINDS) : LITERAL;
    if (kind == LITERAL)
        return (struct term){.value = any_int(), .is_literal = true};
    const struct term a = draw_term(depth + 1);
    const struct term b = draw_term(depth + 1);
    sf_assume(kind == SUM || !b.is_literal || b.value != 0);
    if (a.is_undefined || b.is_undefined || (kind != SUM && b.value == 0))
        return (struct term){.is_undefined = true};
    return (struct term){.value = kind == SUM ? a.value + b.value : a.value / b.value};
}

SF_TARGET(calculator) {
    SF_CHECK(!draw_term(0).is_undefined);
}

struct heap {
    int value;
    struct heap *left, *right;
};

static struct heap *draw_heap(struct heap **spare, int least, int depth) {
    if (depth == 6 || !sf_pick("node", 2))
        return NULL;
    struct heap *heap = (*spare)++;
    heap->value = (int)sf_int("x", least, INT32_MAX);
    heap->left = draw_heap(spare, heap->value, depth + 1);
    heap->right = draw_heap(spare, heap->value, depth + 1);
    return heap;
}

static struct heap *merge(struct heap *a, struct heap *b) {
    if (!a || !b)
        return a ? a : b;
    struct heap *top = a->value <= b->value ? a : b;
    struct heap *merged = merge(top->right, top == a ? b : a);
    top->right = top->left;
    top->left = merged;
    return top;
}

static bool rises_in_preorder(const struct heap *heap, int *latest) {
    if (!heap)
        return true;
    const bool rises = heap->value >= *latest;
    *latest = heap->value;
    return rises && rises_in_preorder(heap->right, latest) && rises_in_preorder(heap->left, latest);
}

/* To sort, it merges once where it should merge after every value. */
SF_TARGET(binary_heap) {
    struct heap nodes[ROOM];
    struct heap *heap = draw_heap(&(struct heap *){nodes}, INT32_MIN, 0);
    SF_CHECK(!heap || rises_in_preorder(merge(heap->left, heap->right), &heap->value));
}

SF_TARGET(real) {
    const double x = sf_real("x", -1e6, 1e6);
    SF_CHECK(x <= 1.43 || x >= 1.57);
}
