/* Memory as a space and an address, on a Master: slots 4 to 7 are RAM, and ACCCON's bit 2 pages in the shadow screen.
 */
#include "monitor/desk.h"

DESK_TEST(every_memory_command_takes_a_bank)
{
    write_file("two.bin", "hi");
    obey(desk, "poke &FE30 5\n poke &8000 &A9 1 bank 4\n poke 4:&8002 &60\n load two.bin &9000 bank 4\n"
               "asm 6:&8000 INX\n assert ?&8000!=&A9 && word(4:&8000)==&1A9 && ?6:&8000==&E8 && 14:&8003==&8003");
    assert_contains(obey(desk, "mem &8000 3 bank 4"), "&8000  A9 01 60  ");
    assert_string_equal(obey(desk, "dis 4:&8000 2"), "  &8000  A9 01     LDA #&01\n  &8002  60        RTS\n");
    assert_contains(obey(desk, "dis bank 6"), "&8000  E8        INX");
    assert_string_equal(obey(desk, "find \"hi\" bank 4\n find \"hi\" bank 5"), "&9000\n");
    obey(desk, "dump &9000 2 out.bin bank 4");
    assert_file_holds("out.bin", "hi");
    assert_string_equal(obey(desk, "changes start bank 4\n poke 4:&9001 0\n poke &9000 0\n changes changed"),
                        "4:&9001  &69 -> &00\n");
    assert_string_equal(obey(desk, "print 1 ? 4:5, 0 ? 4:5, 1 ? (4:&8001):5\n break 4:&8002\n breaks"),
                        "4 5 32769\n1: break &8002 bank 4  (0 hits)\n");
    refuse(desk, "mem &70 bank 4", PW_ERROR_USAGE, "only &8000..&BFFF");
    refuse(desk, "poke &BFFF 1 2 bank 4", PW_ERROR_USAGE, "not &C000");
    refuse(desk, "mem 4:&8000 bank 5", PW_ERROR_USAGE, "both bank 4 and bank 5");
    refuse(desk, "call 4:&8000", PW_ERROR_USAGE, "not paged in");
}

DESK_TEST(a_write_that_cannot_land_is_refused_whole)
{
    write_file("two.bin", "hi");
    obey(desk, "poke &FE30 15\n poke &7FFF 0");
    refuse(desk, "poke &7FFF 1 2", PW_ERROR_USAGE, "&8000 is not RAM");
    refuse(desk, "load two.bin &7FFF", PW_ERROR_USAGE, "&8000 is not RAM");
    refuse(desk, "asm &E000 RTS", PW_ERROR_USAGE, "&E000 is not RAM but ROM");
    obey(desk, "assert ?&7FFF==0");
}

DESK_TEST(changes_never_compares_main_ram_with_shadow_ram)
{
    obey(desk, "poke &5000 0\n poke main:&4000 1\n poke shadow:&4000 2\n poke &4001 3 bank shadow\n changes start\n "
               "poke &FE34 4");
    assert_string_equal(obey(desk, "changes same\n poke &4001 9\n poke main:&5000 ?main:&5000+6\n changes by 6"),
                        "main:&5000  &00 -> &06\nshadow:&4001  &03 -> &09\n");
}

DESK_TEST(io_is_watched_and_logged_for_what_it_is)
{
    obey(desk, "asm Inner \"STX &FE21\" \"RTS\"\n log &FE21 ula.csv access.value, access.address\n"
               "log Outer+1 read x\n log table..table+9 read table.csv access.address-table\n"
               "watch &FE21 if access.value==2\n continue");
    assert_contains(desk->notices->str, "wrote &02 to &FE21\n");
    assert_file_holds("ula.csv", "access.value,access.address\n1,65057\n2,65057\n");
    assert_file_holds("read", "x\n1\n2\n");
    assert_file_holds("table.csv", "access.address-table\n1\n");
    refuse(desk, "break &FE21", PW_ERROR_USAGE, "`watch`");
}

#define master_test(name) cmocka_unit_test_setup_teardown(name, desk_open_master, desk_close)

int main(void)
{
    const struct CMUnitTest tests[] = {
        master_test(every_memory_command_takes_a_bank),
        master_test(a_write_that_cannot_land_is_refused_whole),
        master_test(changes_never_compares_main_ram_with_shadow_ram),
        master_test(io_is_watched_and_logged_for_what_it_is),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
