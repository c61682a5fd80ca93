#include <sharkfuzz/wizard.h>

bool sf_wizard_in_range(const struct sf_wizard_case *input) {
    if (input->fish_count < 1 || input->fish_count > SF_WIZARD_MAX_FISH)
        return false;
    if (input->rounds < 1 || input->rounds > SF_WIZARD_MAX_ROUNDS)
        return false;
    for (int i = 0; i < input->fish_count; i++) {
        const struct sf_wizard_fish *fish = &input->fish[i];
        if (fish->row >= SF_WIZARD_SIDE || fish->column >= SF_WIZARD_SIDE ||
            fish->direction >= SF_WIZARD_DIRECTIONS)
            return false;
    }
    return input->shark_row < SF_WIZARD_SIDE && input->shark_column < SF_WIZARD_SIDE;
}
