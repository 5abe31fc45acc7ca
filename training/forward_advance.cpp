// Forward Advance games for training, at about five thousand turns a second.
// It follows lattice.py, outlook.py, network.py and planning.py, and takes its tables from them.

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <cstring>
#include <random>
#include <vector>

constexpr int NUMBERS = 6, MARKERS = 12, MOST_SQUARES = 96, WIDTH = 161, HIDDEN = 64;
constexpr int STEP = 16, CERTAIN = 128, PAST_OWN = 3 * STEP, PAST_THEIRS = 8 * STEP;
constexpr int FAR = 250 * STEP, FURTHEST = 24 * STEP, AREA_DEPTH = 2, KINDS = 11;
constexpr float WIN = 1000, FUSS = 1.0f / 4096;

// One lane for each number, and two to spare. Red's eight lanes come before green's.
typedef int16_t Lanes __attribute__((vector_size(32)));

struct Board {
  int files, ranks, is_once;
  const int16_t *rays, *advance, *to_go, *is_safe, *cell, *hazard, *setback;
  int off() const { return files * ranks; }
  int at(int side, int square) const { return side * (off() + 1) + square; }
};
struct Network { float hidden[WIDTH][HIDDEN], bias[HIDDEN], output[HIDDEN], direct[WIDTH]; };
struct Position { int16_t at[2][MARKERS], scored[2][NUMBERS], dice[NUMBERS]; };
struct Style { float network, haste, delay, blocking, racing, noise; int breadth; };
struct Risks { alignas(64) int16_t of[2][MOST_SQUARES * 8]; };  // by side, cell and number

static Lanes lesser(Lanes one, Lanes other) { return one < other ? one : other; }

// `sign` adds or takes away the risks to `side` from one of the other side's markers.
static void endanger(const Board &b, Risks &risks, int side, int marker, int square, int sign) {
  const int size = b.off() * 8;
  const int16_t *hazard = b.hazard + ((side * NUMBERS + marker / 2) * (b.off() + 1) + square) * size;
  for (int n = 0; n < size; n++) risks.of[side][n] += int16_t(sign) * hazard[n];
}

static void find_blocks(const Board &b, const Position &p, Lanes *blocks) {
  memset(blocks, 0, b.off() * sizeof(Lanes));
  for (int side = 0; side < 2; side++)
    for (int marker = 0; marker < MARKERS; marker++) {
      const int square = p.at[side][marker], own = b.at(side, square);
      const int firmness = b.is_safe[own] ? NUMBERS : marker / 2 + 1;
      const Lanes number = {1, 2, 3, 4, 5, 6, 9, 9, 1, 2, 3, 4, 5, 6, 9, 9};
      const Lanes owner = {0, 0, 0, 0, 0, 0, 0, 0, 1, 1, 1, 1, 1, 1, 1, 1};
      const Lanes is_ours = owner == int16_t(side), is_firm = number <= int16_t(firmness);
      blocks[b.cell[b.at(1 - side, square)]] += ~is_ours & is_firm & PAST_THEIRS;
      if (!b.to_go[own]) blocks[b.cell[own]] += is_ours & PAST_OWN;
    }
}

static void shortest(const Board &b, const Lanes *entering, const Lanes *blocks, Lanes *onward) {
  const Lanes slants = {-1, 0, 0, 0, 0, -1, 0, 0, -1, 0, 0, 0, 0, -1, 0, 0};
  for (int file = 0; file < b.files; file++) onward[b.off() + file] = Lanes{} + FAR;
  for (int rank = b.ranks - 1; rank >= 0; rank--) {
    Lanes *here = onward + rank * b.files, *ahead = here + b.files;
    const Lanes *toll = entering + rank * b.files;
    for (int file = 0; file < b.files; file++) {
      const Lanes aside = lesser(ahead[std::max(file - 1, 0)], ahead[std::min(file + 1, b.files - 1)]);
      Lanes way = slants ? lesser(ahead[file], aside) : ahead[file];
      if (rank >= b.ranks - AREA_DEPTH) way &= blocks[rank * b.files + file] != 0;
      here[file] = way + toll[file];
    }
    for (int f = 1; f < b.files; f++) here[f] = lesser(here[f], here[f - 1] + toll[f]);
    for (int f = b.files - 2; f >= 0; f--) here[f] = lesser(here[f], here[f + 1] + toll[f]);
  }
}

static float in_256ths(float value) { return std::rint(value * 256) / 256; }

static void features(const Board &b, const Position &p, const Risks &risks, int mover, float *seen) {
  Lanes risk[MOST_SQUARES], blocks[MOST_SQUARES], entering[MOST_SQUARES], onward[MOST_SQUARES + 16];
  find_blocks(b, p, blocks);
  for (int cell = 0; cell < b.off(); cell++) {
    typedef int16_t Half __attribute__((vector_size(16)));
    const Half red = ((const Half *)risks.of[0])[cell], green = ((const Half *)risks.of[1])[cell];
    const Lanes both = __builtin_shufflevector(red, green, 0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15);
    risk[cell] = lesser(both, Lanes{} + CERTAIN);
    entering[cell] = (risk[cell] * b.setback[cell] >> 7) + blocks[cell] + STEP;
  }
  shortest(b, entering, blocks, onward);
  for (int whose = 0; whose < 2; whose++) {
    const int side = whose ^ mover;
    float *numbers = seen + 28 + whose * KINDS * NUMBERS, totals[KINDS] = {}, longest = 0;
    for (int n = 0; n < NUMBERS; n++) {
      float pair[2][4];
      for (int copy = 0; copy < 2; copy++) {
        const int at = b.at(side, p.at[side][2 * n + copy]), cell = b.cell[at], lane = 8 * side + n;
        const int way = b.to_go[at] ? onward[cell][lane] : entering[cell][lane] - STEP - PAST_OWN;
        pair[copy][0] = std::min(way, FURTHEST) / (8.0f * STEP);
        pair[copy][1] = b.to_go[at] / 8.0f;
        pair[copy][2] = risk[cell][lane] / float(CERTAIN);
        pair[copy][3] = b.is_safe[at] / 2.0f;
      }
      const float *near = pair[pair[1][0] < pair[0][0]], *far = pair[pair[1][0] >= pair[0][0]];
      const float kinds[KINDS] = {
          near[0], near[1], near[2], near[3], far[0], far[1], far[2], far[3],
          in_256ths(near[2] * std::max(0.0f, std::min(far[0], 1.25f) - near[0])),
          in_256ths(near[0] * near[0] / 4), near[1] && far[1] ? 0.5f : 0};
      for (int k = 0; k < KINDS; k++) totals[k] += numbers[k * NUMBERS + n] = p.scored[side][n] ? 0 : kinds[k];
      longest = std::max(longest, numbers[n]);
    }
    for (int k = 0; k < KINDS; k++) seen[whose * KINDS + k] = totals[k] / 2;
    seen[22 + whose] = 2 / (2 + 8 * totals[0]);
    seen[24 + whose] = 8 / (8 + 8 * totals[0]);
    seen[26 + whose] = longest;
  }
  seen[WIDTH - 1] = b.is_once;
}

static float log_odds(const Network &net, const float *seen) {
  typedef float Row __attribute__((vector_size(64), aligned(4)));
  Row sums[HIDDEN / 16];
  memcpy(sums, net.bias, sizeof sums);
  for (int n = 0; n < WIDTH; n++)
    for (int part = 0; part < HIDDEN / 16; part++) sums[part] += ((const Row *)net.hidden[n])[part] * seen[n];
  float total = 0;
  for (int h = 0; h < HIDDEN; h++) total += std::max(((float *)sums)[h], 0.0f) * net.output[h];
  for (int n = 0; n < WIDTH; n++) total += net.direct[n] * seen[n];
  return total;
}

static bool has_won(const Board &b, const Position &p, int side) {
  for (int n = 0; n < NUMBERS; n++) {
    const bool is_short = b.to_go[b.at(side, p.at[side][2 * n])] && b.to_go[b.at(side, p.at[side][2 * n + 1])];
    if (is_short && !p.scored[side][n]) return false;
  }
  return true;
}

struct Plan { Position end; float appeal; };

struct Turn {
  const Board &b;
  const Network &net;
  const Position start;
  const int side;
  std::minstd_rand &rng;
  Risks risks{};

  Turn(const Board &b, const Network &net, const Position &start, int side, std::minstd_rand &rng)
      : b(b), net(net), start(start), side(side), rng(rng) {
    for (int s = 0; s < 2; s++)
      for (int m = 0; m < MARKERS; m++) endanger(b, risks, 1 - s, m, start.at[s][m], 1);
  }

  void look(const Position &p, float *seen) const {
    Risks now = risks;
    for (int s = 0; s < 2; s++)
      for (int m = 0; m < MARKERS; m++)
        if (p.at[s][m] != start.at[s][m]) {
          endanger(b, now, 1 - s, m, start.at[s][m], -1);
          endanger(b, now, 1 - s, m, p.at[s][m], 1);
        }
    features(b, p, now, side, seen);
  }

  float weigh(const Position &p, const Style &style) const {
    if (has_won(b, p, side)) return WIN;
    float seen[WIDTH];
    look(p, seen);
    const float ours = 16 * seen[0], theirs = 16 * seen[KINDS];
    const float ranks_ahead = 16 * (seen[KINDS + 1] + seen[KINDS + 5] - seen[1] - seen[5]);
    float appeal = style.racing * ranks_ahead - style.haste * ours - style.delay * theirs;
    if (style.network) appeal += log_odds(net, seen);
    if (style.blocking) appeal += style.blocking * (std::pow(2 + ours, -1.5f) - std::pow(2 + theirs, -1.5f));
    return style.noise ? appeal + style.noise * (rng() % 1024) / 1024 : appeal;
  }

  void put_back(Position after, int victim, const int8_t *on, int vacated, std::vector<Plan> &found) const {
    for (int square = 0; square < b.off(); square++)  // A starting area always has room for twelve.
      if (b.advance[b.at(1 - side, square)] < AREA_DEPTH && (!on[square] || square == vacated)) {
        after.at[1 - side][victim] = square;
        found.push_back({after, 0});
      }
  }

  void options(const Position &p, std::vector<Plan> &found) const {
    int8_t on[MOST_SQUARES + 1] = {};  // our markers count from 1, and theirs from -1
    for (int m = 0; m < MARKERS; m++) on[p.at[side][m]] = m + 1, on[p.at[1 - side][m]] = -m - 1;
    for (int m = 0; m < MARKERS; m++)
      for (int way = 0, n = m / 2, source = p.at[side][m]; way < 8 && p.dice[n]; way++)
        for (int far = 0; far < p.dice[n]; far++) {
          const int target = b.rays[((n * (b.off() + 1) + source) * 8 + way) * 3 + far], victim = -on[target] - 1;
          if (target == b.off()) break;
          Position after = p;
          after.at[side][m] = target, after.dice[n] -= far + 1;
          after.scored[side][n] |= b.is_once && !b.to_go[b.at(side, target)];
          if (!on[target]) { found.push_back({after, 0}); break; }
          const bool is_stronger = victim / 2 < n || b.is_safe[b.at(side, source)];
          if (victim >= 0 && is_stronger && !b.is_safe[b.at(1 - side, target)]) put_back(after, victim, on, source, found);
        }
  }

  Position best(const Style &style) const {
    Plan top = {start, weigh(start, style)};
    std::vector<Plan> beam = {top}, found;
    for (int moves = 1; moves <= 3 && top.appeal < WIN / 2; moves++) {
      found.clear();
      for (const Plan &it : beam) options(it.end, found);
      for (Plan &it : found) it.appeal = weigh(it.end, style) - FUSS * moves;
      for (const Plan &it : found) if (it.appeal > top.appeal) top = it;
      std::erase_if(found, [](const Plan &it) { return !*std::max_element(it.end.dice, it.end.dice + NUMBERS); });
      const auto last = found.begin() + std::min<size_t>(style.breadth, found.size());
      std::partial_sort(found.begin(), last, found.end(), [](auto &one, auto &other) { return one.appeal > other.appeal; });
      beam.assign(found.begin(), last);
    }
    return top.end;
  }

  float chance(const Position &end, float *seen) const {
    look(end, seen);
    return has_won(b, end, side) ? 1 : 1 / (1 + std::exp(-log_odds(net, seen)));
  }
};

// Play one game, and return its number of turns, which is negative if nobody won. `styles` has
// red's, green's and then the teacher's. For each turn it writes what the network sees at its end,
// and the chance where the teacher would have ended it, and whether that is where it did end.
extern "C" int play(const Board *b, const Network *net, const Position *start, const Style *styles,
                    int seed, int longest, float *seen, float *taught, int8_t *is_as_taught) {
  std::minstd_rand rng(seed);
  Position now = *start;
  for (int turn = 0; turn < longest; turn++) {
    std::fill(now.dice, now.dice + NUMBERS, 0);
    for (int die = 0; die < 3; die++) now.dice[rng() / 7 % NUMBERS]++;
    const Style &own = styles[turn % 2], &teacher = styles[2];
    const Turn search(*b, *net, now, turn % 2, rng);
    now = search.best(own);
    const Position wanted = !teacher.breadth || !memcmp(&own, &teacher, sizeof own) ? now : search.best(teacher);
    taught[turn] = search.chance(wanted, seen + turn * WIDTH);
    is_as_taught[turn] = !memcmp(wanted.at, now.at, sizeof now.at);
    search.look(now, seen + turn * WIDTH);
    if (has_won(*b, now, turn % 2)) return turn + 1;
  }
  return -longest;
}
