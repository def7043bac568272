for (const player of document.querySelectorAll(".player")) {
  const slider = player.querySelector("input");
  const button = player.querySelector("button");
  const tracks = [player.querySelectorAll(".frame"), player.querySelectorAll(".cursor circle")];
  let timer = null;

  const show = () => {
    for (const track of tracks) {
      track.forEach((item, i) => item.classList.toggle("current", i + 1 === slider.valueAsNumber));
    }
  };
  const pause = () => {
    clearInterval(timer);
    timer = null;
    button.textContent = "Play";
  };
  const play = () => {
    if (slider.value === slider.max) slider.value = slider.min;
    show();
    button.textContent = "Pause";
    timer = setInterval(() => {
      slider.stepUp();
      show();
      if (slider.value === slider.max) pause();
    }, 700);
  };

  slider.addEventListener("input", () => { pause(); show(); });
  button.addEventListener("click", () => (timer ? pause() : play()));
  show();
}
