"""Headers, dates and statuses in German, Spanish, Portuguese, French, Italian and Dutch."""

import pytest


@pytest.mark.parametrize(
    ("header", "day", "status"),
    [
        (
            "Spieltag;Datum;Uhrzeit;Heimmannschaft;Gast;Tore Heim;Tore Gast;Status",
            "Sa., 17. August 2024",
            "Beendet",
        ),
        (
            "Jornada;Fecha;Hora;Equipo local;Visitante;Goles del local;goles_visitante;Estado",
            "17 de agosto de 2024",
            "Finalizado",
        ),
        (
            "rodada;data;hora;mandante;visitante;mandante_Placar;visitante_Placar;situação",
            "sáb 17/08/2024",
            "Encerrado",
        ),
        (
            "Journée;Date;Heure;Équipe à domicile;Extérieur;Buts dom.;Buts ext.;Statut",
            "samedi 17 août 2024",
            "Terminé",
        ),
        ("Giornata;Data;Ora;Squadra di casa;Ospite;Gol casa;Gol trasferta;Stato", "17 ago 2024", "Terminata"),
        (
            "Speelronde;Datum;Tijd;Thuisploeg;Uit;Doelpunten thuis;Uit score;Status",
            "za 17-08-2024",
            "Gespeeld",
        ),
    ],
)
def test_results(read, header, day, status):
    found = read(f"{header}\n3;{day};15:00;Ashby;Brook;2;1;{status}", timezone="UTC")
    columns = ("round", "kickoff_at", "home_team", "away_team", "home_goals", "away_goals", "status")
    assert found.result(*columns) == [("3", "2024-08-17 15:00:00", "Ashby", "Brook", 2, 1, "finished")]


@pytest.mark.parametrize(
    "header",
    [
        "Datum;Spiel;Wahrscheinlichkeit Heimsieg;Wkt. Remis;Wahrscheinlichkeit Auswärtssieg;Tipp",
        "fecha;partido;prob_local;prob_empate;prob_visitante;pronóstico",
        "data;jogo;prob vitória mandante;probabilidade de empate;prob fora;palpite",
        "date;rencontre;proba domicile;proba nul;proba extérieur;prono",
        "data;partita;probabilità 1;probabilità X;probabilità 2;pronostico",
        "datum;wedstrijd;kans thuis;kans gelijk;kans uit;voorspelling",
    ],
)
def test_forecasts(read, header):
    found = read(f"{header}\n17.08.2024;Ashby-Brook;0,5;0,3;0,2;X")
    columns = ("home_team", "prob_home", "prob_draw", "prob_away", "pick_outcome")
    assert found.forecast(*columns) == [("Ashby", 0.5, 0.3, 0.2, "draw")]


def test_a_word_that_means_something_else_in_another_language_gives_way(read):
    assert read("data,local,mandante,visitante\n2024-08-17,Arena,A,B").result("home_team") == ["A"]
    assert read("date,local,home,away\n2024-08-17,15:00,A,B").result("home_team") == ["A"]


def test_a_languages_letters_for_the_outcomes_count_only_together(read):
    text = "día,local,visitante,pick\n2024-08-17,A,B,L\n2024-08-17,C,D,V"
    assert read(text).forecast("kickoff_date", "pick_outcome") == [
        ("2024-08-17", "home"),
        ("2024-08-17", "away"),
    ]
    assert list(read(text.replace("V", "W"), bad_rows=True).reasons) == [2, 3]


def test_dates_without_a_year_take_the_seasons(read):
    text = "Datum;Heim;Gast\n17.08. 15:30;A;B\nSa 1. Mär;B;A"
    assert set(read(text, bad_rows=True).reasons.values()) == {
        f"Datum '{day}' has no year: write it in full, or set --season"
        for day in ("17.08. 15:30", "Sa 1. Mär")
    }
    assert read(text, season="24/25").result("kickoff_date") == ["2024-08-17", "2025-03-01"]
