//! Tests of `gol render`, which draws a pattern, and `gol plot`, which draws a chart of its
//! population. The tests decode the images and look at their pixels.

use std::fs::File;
use std::io::BufReader;

use crate::support::{EXIT_LIMIT, TestFolder};

type Rgb = [u8; 3];

// The colours of the default theme.
const CHART_LINE_COLOUR: Rgb = [0x1f, 0x6f, 0xd0];
const CHART_AXIS_COLOUR: Rgb = [0x1b, 0x1f, 0x27];

/// Draws pixels as rows of text: `.` for a dead cell, `O` for an alive cell and `+` for a grid
/// line. Each pixel is an index into the image's palette.
fn rows_of_text(pixels: &[u8], width: usize) -> Vec<String> {
    const SYMBOLS: [char; 3] = ['.', 'O', '+'];
    let mut rows = Vec::new();
    for row in pixels.chunks(width) {
        rows.push(
            row.iter()
                .map(|&index| SYMBOLS[usize::from(index)])
                .collect(),
        );
    }
    rows
}

/// A decoded PNG file.
struct Png {
    /// `gol render` writes a palette index for each pixel, and `gol plot` writes three bytes of
    /// RGB.
    bytes: Vec<u8>,
    width: usize,
    palette: Vec<Rgb>,
}

impl Png {
    fn read(folder: &TestFolder, name: &str) -> Self {
        let file = BufReader::new(folder.open(name));
        let mut reader = png::Decoder::new(file).read_info().unwrap();
        let mut bytes = vec![0; reader.output_buffer_size().unwrap()];
        let frame = reader.next_frame(&mut bytes).unwrap();
        let palette_bytes = reader.info().palette.as_deref().unwrap_or_default();
        let (palette, _) = palette_bytes.as_chunks();
        Self {
            bytes,
            width: frame.width as usize,
            palette: palette.to_vec(),
        }
    }

    /// The rows of an image that has a palette.
    fn rows_of_text(&self) -> Vec<String> {
        rows_of_text(&self.bytes, self.width)
    }

    /// The number of pixels that show alive cells, in an image that has a palette.
    fn alive_pixel_count(&self) -> usize {
        self.rows_of_text().concat().matches('O').count()
    }

    /// The number of pixels of a colour in each row, from the top, in an RGB image.
    fn count_in_each_row(&self, colour: Rgb) -> Vec<usize> {
        let (pixels, _) = self.bytes.as_chunks::<3>();
        let count_in = |row: &[Rgb]| row.iter().filter(|&&pixel| pixel == colour).count();
        pixels.chunks(self.width).map(count_in).collect()
    }
}

fn open_gif(folder: &TestFolder, name: &str) -> gif::Decoder<File> {
    gif::DecodeOptions::new()
        .read_info(folder.open(name))
        .unwrap()
}

/// Renders an animation at one pixel a cell, checks that it loops, and returns each frame's rows.
fn render_gif(folder: &TestFolder, arguments: &str) -> Vec<Vec<String>> {
    folder.run(&format!("render {arguments} --cell-size 1 -o out.gif"));
    let gif = open_gif(folder, "out.gif");
    assert_eq!(gif.repeat(), gif::Repeat::Infinite);
    let mut frames = Vec::new();
    for frame in gif {
        let frame = frame.unwrap();
        frames.push(rows_of_text(&frame.buffer, frame.width.into()));
    }
    frames
}

/// Splits an expected picture into its rows, without their indentation.
fn picture(text: &str) -> Vec<&str> {
    text.split_whitespace().collect()
}

#[test]
fn a_png_shows_the_cells_of_its_region_at_their_size() {
    let folder = TestFolder::new();
    folder.run("render glider --cell-size 1 -o out.png");
    let whole_glider = "
        .....
        ..O..
        ...O.
        .OOO.
        .....";
    assert_eq!(
        Png::read(&folder, "out.png").rows_of_text(),
        picture(whole_glider)
    );

    folder.run("render glider -g 4 --cell-size 2 --region 2,1,2,2 -o out.png");
    let four_large_cells = "
        OO..
        OO..
        ..OO
        ..OO";
    assert_eq!(
        Png::read(&folder, "out.png").rows_of_text(),
        picture(four_large_cells)
    );
}

#[test]
fn a_pattern_that_is_too_large_is_scaled_down_with_a_note() {
    let folder = TestFolder::new();
    let result = folder.try_run("render gosper-gun -g 1e30 --max-size 16 --no-shading -o out.png");
    result.assert_succeeded();
    result.assert_stderr_contains("scaled down");
    let png = Png::read(&folder, "out.png");
    // The scale is a power of two, so the picture has at least half of the width that is allowed.
    assert!((8..=16).contains(&png.width));
    // The stream of gliders crosses the picture diagonally, and lights about one pixel in each
    // column.
    assert!(png.alive_pixel_count() >= 8);
}

#[test]
fn a_gif_shows_one_period_if_that_makes_a_loop() {
    let folder = TestFolder::new();
    let horizontal = "
        .....
        .....
        .OOO.
        .....
        .....";
    let vertical = "
        .....
        ..O..
        ..O..
        ..O..
        .....";
    assert_eq!(
        render_gif(&folder, "blinker"),
        [picture(horizontal), picture(vertical)]
    );
}

#[test]
fn a_gif_has_the_frames_asked_for_or_else_one_loop_or_else_a_default_number() {
    const DEFAULT_FRAME_COUNT: usize = 60;
    let folder = TestFolder::new();
    for (arguments, frame_count) in [
        ("block", 1),
        ("pentadecathlon", 15),
        // Five frames take 30 generations, which is two periods.
        ("pentadecathlon --every 6", 5),
        ("pulsar --frames 7", 7),
        ("lwss --follow", 4),
        ("lwss", DEFAULT_FRAME_COUNT),
        // The glider is back after moving 24 cells, the lowest multiple of both 8 and 12. Each cell
        // takes 4 generations.
        ("glider --rule B3/S23:T8,12", 96),
        ("diehard", DEFAULT_FRAME_COUNT),
    ] {
        assert_eq!(
            render_gif(&folder, arguments).len(),
            frame_count,
            "{arguments}"
        );
    }
}

#[test]
fn a_followed_spaceship_is_back_in_its_place_after_a_whole_number_of_periods() {
    let folder = TestFolder::new();
    for spaceship in ["glider", "lwss", "glider --rule B3/S23:T8,8"] {
        let frames = render_gif(&folder, &format!("{spaceship} --follow --frames 41"));
        // Each of these spaceships has period 4.
        assert_eq!(frames[0], frames[40]);
        assert_ne!(frames[0], frames[1]);
        // A frame is only large enough for the spaceship, and not for its whole path.
        let frame_as_text = frames[0].join("\n");
        assert!(frame_as_text.len() < 80, "{frame_as_text}");
    }
}

#[test]
fn grid_lines_separate_the_cells_in_a_picture_of_the_size_and_colours_asked_for() {
    let folder = TestFolder::new();
    let colour_flags = "--colours ivory,#000080 --grid-colour f00";
    folder.run(&format!(
        "render 2o! --region 0,0,3,1 --grid --size 12x5 {colour_flags} -o out.png"
    ));
    let png = Png::read(&folder, "out.png");
    let expected = "
        .++++++++++.
        .+OO+OO+..+.
        .+OO+OO+..+.
        .++++++++++.
        ............";
    assert_eq!(png.rows_of_text(), picture(expected));

    let ivory = [255, 255, 240];
    let navy = [0, 0, 128];
    let red = [255, 0, 0];
    assert_eq!(png.palette, [ivory, navy, red]);
}

#[test]
fn a_pixel_that_covers_many_cells_is_darker_the_more_of_them_are_alive() {
    const ALIVE_BRIGHTNESS: u8 = 0x1b;
    const DEAD_BRIGHTNESS: u8 = 0xff;
    // Each of the four pixels covers 4x4 cells:
    //
    // OOOO OO.. O... ....
    // OOOO OO.. .... ....
    // OOOO .... .... ....
    // OOOO .... .... ....
    let folder = TestFolder::new();
    folder.run("render $4o2o2bo$4o2o$4o$4o! --region 0,1,16,4 --max-size 4 -o out.png");
    let png = Png::read(&folder, "out.png");

    // The red component stands for a pixel's brightness.
    let [full, quarter, single_cell, empty] = [0, 1, 2, 3].map(|x| {
        let [red, _, _] = png.palette[usize::from(png.bytes[x])];
        red
    });
    assert_eq!(full, ALIVE_BRIGHTNESS);
    assert!(full < quarter);
    assert!(quarter < single_cell);
    assert!(single_cell < 0xe0, "a single cell must be clearly visible");
    assert_eq!(empty, DEAD_BRIGHTNESS);
}

/// With little memory, an image is drawn a strip of rows at a time.
#[test]
fn a_picture_that_is_drawn_in_strips_has_every_row_in_its_place() {
    let folder = TestFolder::new();
    // A `.cells` file is rows of `.` and `O`.
    folder.run("soup 1500x1500 --density 0.1 -o soup.cells");
    let cells = folder.read("soup.cells");
    let expected_rows: Vec<_> = cells.trim_end().lines().collect();
    let render = "render soup.cells --region 0,0,1500,1500 --cell-size 1 --frames 1 --memory 8M";

    folder.run(&format!("{render} -o out.png"));
    assert!(Png::read(&folder, "out.png").rows_of_text() == expected_rows);

    folder.run(&format!("{render} -o out.gif"));
    let mut gif = open_gif(&folder, "out.gif");
    let frame = gif.read_next_frame().unwrap().unwrap();
    assert!(rows_of_text(&frame.buffer, 1500) == expected_rows);
}

#[test]
fn the_delay_of_a_gif_is_rounded_to_a_hundredth_of_a_second() {
    let folder = TestFolder::new();
    // The last case is the longest delay. It is rounded down, since rounding up would overflow.
    for (milliseconds, hundredths) in [(24, 2), (29, 3), (65535, 6553)] {
        folder.run(&format!(
            "render blinker --frames 1 --delay {milliseconds} -o out.gif"
        ));
        let mut gif = open_gif(&folder, "out.gif");
        let frame = gif.read_next_frame().unwrap().unwrap();
        assert_eq!(frame.delay, hundredths);
    }
}

#[test]
fn markup_in_the_name_of_a_pattern_is_escaped_in_an_svg() {
    let folder = TestFolder::new();
    folder.write("named.rle", "#N </title><script>&\x07\nx = 3, y = 1\n3o!");
    folder.run("render named.rle -o out.svg");
    let svg = folder.read("out.svg");
    assert!(svg.contains("<title>&lt;/title&gt;&lt;script&gt;&amp;\u{fffd}</title>"));
    let outline_of_three_cells = "M1 1h3v1h-3z";
    assert!(svg.contains(outline_of_three_cells));
}

#[test]
fn a_picture_that_is_scaled_down_shows_nothing_outside_its_region() {
    let folder = TestFolder::new();
    // The pattern has one cell at (0, 0), and one just outside the region at (102, 102).
    folder.run("render o102$102bo! --region 0,0,100,100 --max-size 16 --no-shading -o out.png");
    assert_eq!(Png::read(&folder, "out.png").alive_pixel_count(), 1);
}

#[test]
fn a_pattern_that_leaves_the_range_of_its_backend_gives_the_exit_code_for_a_limit() {
    let result = TestFolder::new().try_run("render glider -g 10^100 --backend tile -o out.png");
    result.assert_code(EXIT_LIMIT);
}

/// The y coordinate of each point on the line of a chart.
fn y_coordinates_of_line(svg: &str) -> Vec<f64> {
    // Every line has an attribute `points="x,y x,y ..."`. The axes and ticks are lines too, but the
    // line for the population has the most points.
    let after_each_attribute_name = svg.split("points=\"").skip(1);
    let attributes = after_each_attribute_name.map(|rest| rest.split('"').next().unwrap());
    let longest = attributes.max_by_key(|points| points.len()).unwrap();

    let mut y_coordinates = Vec::new();
    for point in longest.split_whitespace() {
        let (_, y) = point.split_once(',').unwrap();
        y_coordinates.push(y.parse().unwrap());
    }
    y_coordinates
}

/// A beacon's population alternates between 6 and 8, and a pulsar's goes through three values.
#[test]
fn a_long_chart_shows_each_phase_of_an_oscillator() {
    let folder = TestFolder::new();
    for (arguments, distinct_populations) in [
        ("beacon -g 10000", 2),
        ("beacon -g 1e9", 2),
        ("pulsar -g 3e6", 3),
    ] {
        folder.run(&format!("plot {arguments} -o out.svg"));
        let mut y_coordinates = y_coordinates_of_line(&folder.read("out.svg"));
        y_coordinates.sort_by(f64::total_cmp);
        y_coordinates.dedup();
        assert_eq!(y_coordinates.len(), distinct_populations, "{arguments}");
    }
}

/// Plots the R-pentomino, checks the chart's text, and returns the y coordinate of each generation.
fn plot_r_pentomino(flags: &str) -> Vec<f64> {
    let folder = TestFolder::new();
    folder.run(&format!(
        "plot r-pentomino -g 1103 --title </text><b>& {flags} -o out.svg"
    ));
    let svg = folder.read("out.svg");
    assert!(svg.contains("&lt;/text&gt;&lt;b&gt;&amp;"));
    assert!(svg.contains("generation"));
    assert!(svg.contains("1,000"));
    y_coordinates_of_line(&svg)
}

/// The rise from `start` to `end`, as a fraction of the rise from `start` to `peak`. Shifting or
/// stretching an axis does not change this.
fn fraction_of_peak(start: f64, peak: f64, end: f64) -> f64 {
    (end - start) / (peak - start)
}

/// The R-pentomino starts with 5 cells, peaks at 319 in generation 821, and ends with 116.
#[test]
fn a_chart_has_a_point_for_each_generation_and_an_escaped_title() {
    let linear = fraction_of_peak(5.0, 319.0, 116.0);
    let logarithmic = fraction_of_peak(f64::ln(5.0), f64::ln(319.0), f64::ln(116.0));
    for (flags, expected) in [("", linear), ("--log", logarithmic)] {
        let y = plot_r_pentomino(flags);
        let drawn = fraction_of_peak(y[0], y[821], y[1103]);
        assert!((drawn - expected).abs() < 0.01, "{flags} {drawn}");
    }
}

#[test]
fn a_png_chart_has_the_width_asked_for_and_a_line() {
    let folder = TestFolder::new();
    folder.run("plot r-pentomino -g 1103 --size 400x300 -o out.png");
    let png = Png::read(&folder, "out.png");
    assert_eq!(png.width, 400);
    let line_pixel_count: usize = png.count_in_each_row(CHART_LINE_COLOUR).iter().sum();
    // The line has a pixel in each column, except in the margins.
    assert!(line_pixel_count > 300);
}

/// The pulsar's population goes through 48, 56 and 72, and the vertical axis starts at 0.
#[test]
fn a_thick_line_does_not_overshoot_the_lowest_and_highest_populations() {
    let folder = TestFolder::new();
    folder.run("plot pulsar -g 3000 --size 1600x1000 -o out.png");
    let png = Png::read(&folder, "out.png");

    // The horizontal axis is the lowest row that is mostly in the colour of the axes.
    let axis_counts = png.count_in_each_row(CHART_AXIS_COLOUR);
    let axis_row = axis_counts
        .iter()
        .rposition(|&count| count > png.width / 2)
        .unwrap();
    let line_counts = png.count_in_each_row(CHART_LINE_COLOUR);
    let top_row = line_counts.iter().position(|&count| count > 0).unwrap();
    let bottom_row = line_counts.iter().rposition(|&count| count > 0).unwrap();

    let highest_point_height = (axis_row - top_row) as f64;
    let lowest_point_height = (axis_row - bottom_row) as f64;
    let ratio = highest_point_height / lowest_point_height;
    assert!((ratio - 72.0 / 48.0).abs() < 0.02, "{ratio}");
}
