/* Offsets and values are from Microsoft's RIFF specification and EBU Tech 3306. */
#include "app/wav_file.h"
#include "support/test.h"

static uint64_t number_at(const struct buffer *header, size_t offset, size_t size)
{
    uint64_t number = 0;
    while (size-- > 0)
        number = number << 8 | header->data[offset + size];
    return number;
}

TEST(the_longest_riff_file_counts_its_bytes_in_32_bits)
{
    AUTO_BUFFER header = {0};
    uint64_t size = UINT32_MAX - 73;
    wav_header(48000, size, &header);
    assert_memory_equal(header.data, "RIFF", 4);
    assert_int_equal(number_at(&header, 4, 4), header.size - 8 + size);
    assert_memory_equal(header.data + 8, "WAVEJUNK", 8);
    assert_memory_equal(header.data + header.size - 8, "data", 4);
    assert_int_equal(number_at(&header, header.size - 4, 4), size);
}

TEST(thirteen_hours_are_rf64_with_the_samples_in_the_same_place)
{
    AUTO_BUFFER empty = {0};
    AUTO_BUFFER header = {0};
    uint64_t samples = 13ULL * 3600 * 48000;
    wav_header(48000, 0, &empty);
    wav_header(48000, 2 * samples, &header);
    assert_int_equal(header.size, empty.size);
    assert_memory_equal(header.data, "RF64\xff\xff\xff\xffWAVEds64\x1c\0\0\0", 20);
    assert_int_equal(number_at(&header, 20, 8), header.size - 8 + 2 * samples);
    assert_int_equal(number_at(&header, 28, 8), 2 * samples);
    assert_int_equal(number_at(&header, 36, 8), samples);
    assert_memory_equal(header.data + header.size - 8, "data\xff\xff\xff\xff", 8);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_longest_riff_file_counts_its_bytes_in_32_bits),
        cmocka_unit_test(thirteen_hours_are_rf64_with_the_samples_in_the_same_place),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
