// The board's chips, on the SoC's three serial buses. The bits are those of kt_io_pkg's structs.
#pragma once

#include <cstdint>

#include "eeprom.h"
#include "flash.h"

class Buses {
 public:
  // Takes the SoC's outputs in cycle `now`, and returns its inputs.
  uint8_t drive(uint64_t now, uint16_t outputs) {
    if (outputs == outputs_ && !stretching_) return inputs_;
    outputs_ = outputs;

    const auto pin = [&](unsigned number) { return (outputs >> number & 1) != 0; };
    const auto spi = [&](Flash &chip, unsigned bus, bool mosi) {
      return chip.drive(now, pin(bus + kCs0), pin(bus + kSck), mosi);
    };
    const bool flash_mosi = pin(kFlashBus + kMosi) || !pin(kFlashMosiEnable);  // A pull-up.
    const Flash::Lines lines = spi(flash, kFlashBus, flash_mosi);
    const bool looped_back = pin(kSpiBus + kCs1) || pin(kSpiBus + kMosi);
    const bool spi_miso = spi(second_flash_, kSpiBus, pin(kSpiBus + kMosi)).miso && looped_back;

    const auto scl = [&] { return !pin(kSclLow) && !eeprom_.holds_scl(now); };
    const auto sda = [&] { return !pin(kSdaLow) && !eeprom_.holds_sda(); };
    eeprom_.observe(now, scl(), sda());
    stretching_ = eeprom_.holds_scl(now);
    return inputs_ = scl() << 4 | sda() << 3 | spi_miso << 2 | lines.miso << 1 |
                     (lines.mosi && flash_mosi);
  }

  Flash flash{21};

 private:
  enum : unsigned { kMosi, kSck, kCs0, kCs1 };
  enum : unsigned { kFlashBus = 0, kFlashMosiEnable = 4, kSpiBus = 5, kSdaLow = 9, kSclLow = 10 };

  Flash second_flash_{16};
  Eeprom eeprom_;
  uint16_t outputs_ = UINT16_MAX;
  uint8_t inputs_ = 0;
  bool stretching_ = false;
};
